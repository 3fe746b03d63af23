/** In the order of the kernel's `Strategy`. */
export const STRATEGIES = ["flood", "shortest", "fastest"] as const;
export const RULES = ["japan", "uk", "apec"] as const;
/** In the order of the kernel's `SensorKind`. */
export const SENSOR_KINDS = ["reflective", "vl53l0x", "triangulator"] as const;
export const GYRO_CHIPS = ["mpu6500", "mpu6050", "lsm6dsr"] as const;

export type SensorKindName = (typeof SENSOR_KINDS)[number];
export type GyroChip = (typeof GYRO_CHIPS)[number];
export type StrategyName = (typeof STRATEGIES)[number];
export type RulesName = (typeof RULES)[number];
