// What rays.ts and the world that calls it share.

export const MOST_RAYS = 12;
/** A ray goes no further than the first face past this. */
export const RANGE_CELLS = 3.5;
export const FACING_STEPS = 2048;

/** A beam is these rows of `MOST_RAYS` floats. */
export const enum Row {
  /** Each ray's direction on the body, and its share of the light. */
  Cos,
  Sin,
  Share,
  /** Where it ended. */
  Mm,
  /** Its share, times the brightness of the face that it met, at that slant. */
  Light,
  Count,
}
