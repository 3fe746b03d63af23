export const PI: f32 = 3.14159265;
export const RAD_PER_DEG: f32 = PI / 180;

// The built-in min and max pay for NaN and signed zeros on every call. A desktop's vectors choose with no branch.
export function lesser(a: f32, b: f32): f32 {
  if (ASC_FEATURE_SIMD) return f32x4.extract_lane(f32x4.pmin(f32x4.splat(b), f32x4.splat(a)), 0);
  return a < b ? a : b;
}

export function greater(a: f32, b: f32): f32 {
  if (ASC_FEATURE_SIMD) return f32x4.extract_lane(f32x4.pmax(f32x4.splat(b), f32x4.splat(a)), 0);
  return a > b ? a : b;
}

export function limit(value: f32, bound: f32): f32 {
  return lesser(greater(value, -bound), bound);
}

export function squared(value: f32): f32 {
  return value * value;
}

/** 0 for a value that rounding has left below zero. */
export function safeSqrt(value: f32): f32 {
  return value > 0 ? sqrt<f32>(value) : 0;
}

/** A float this large has no fraction, so adding it rounds. That is quicker than a conversion, on both processors. */
const ROUNDING: f32 = 12582912;

/** These three are for values within 4 million of zero. */
export function nearest(value: f32): f32 {
  return value + ROUNDING - ROUNDING;
}

export function nearestInt(value: f32): i32 {
  return reinterpret<i32>(value + ROUNDING) - reinterpret<i32>(ROUNDING);
}

/** Short of a half, or a whole number would be a tie. */
export function floorToInt(value: f32): i32 {
  return nearestInt(value - 0.4999);
}

export function wrapRad(rad: f32): f32 {
  return rad - 2 * PI * nearest(rad * (0.5 / PI));
}

// The library's sine pulls in 4 KB of software doubles.
export function sine(rad: f32): f32 {
  const halfTurns: f32 = rad * (1 / PI);
  const x: f32 = rad - PI * nearest(halfTurns);
  const square: f32 = x * x;
  const value: f32 = x * (0.9999966 + square * (-0.16664824 + square * (0.00830629 - square * 0.00018363)));
  return nearestInt(halfTurns) & 1 ? -value : value;
}

export function cosine(rad: f32): f32 {
  return sine(rad + PI / 2);
}
