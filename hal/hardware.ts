/**
 * A robot on the desktop: whatever stands in for the sensors and motors. Programs implement it, so anything that is
 * added here is optional.
 */
export interface Hardware {
  /** Since power-up, forwards positive. Side 0 is the left. */
  encoderCounts(side: 0 | 1): number;
  /** Anticlockwise positive. */
  gyroCounts(): number;
  /** ADC counts, by the sensor's place in the list. `litSeconds` is how long its emitter has been on, or 0, as always for a triangulator. */
  receiverCounts(sensor: number, litSeconds: number): number;
  batteryCounts(): number;
  /** Duty from -1 to 1. */
  setMotors(left: number, right: number): void;
  /** A `vl53l0x` sensor's new reading, once: Infinity if it is invalid, and undefined until there is another. */
  rangeMm?(sensor: number): number | undefined;
  /** Axis 0 is forwards, and 1 to the left. */
  accelerometerCounts?(axis: 0 | 1): number;
  /** Duty from 0 to 1. */
  setFan?(duty: number): void;
  /** What is wrong with a part on a bus, for as long as it is. */
  partFault?(): "stuck-bus" | "loose-wire" | "sensor-reset" | undefined;
  buttonDown?(): boolean;
  /** Bit 0 is the red LED, bit 1 the green one. */
  setLeds?(lit: number): void;
}
