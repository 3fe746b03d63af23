// What rays.ts and the world that calls it share.

export const MOST_RAYS = 12;
/** A ray goes no further than the first face past this. */
export const RANGE_CELLS = 3.5;
export const FACING_STEPS = 2048;

/** A beam is these rows of `MOST_RAYS` floats. */
export const enum Row {
  /** By `Whole`. */
  Whole,
  /** Each ray's direction on the body, and its share of the light. */
  Cos,
  Sin,
  Share,
  /** Where it ended: by the drawing, and with the face where it really stands. */
  DrawnMm,
  Mm,
  /** Its share, times the brightness of the face that it met, at that slant. */
  Light,
  Count,
}

/** Of a beam as a whole. As arguments and results, these would be boxed at every call. */
export const enum Whole {
  /** Where it starts, and the body's heading. */
  XMm,
  YMm,
  Cos,
  Sin,
  /** The sum of its rays' echoes. */
  Counts,
}
