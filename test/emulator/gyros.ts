// The gyro chips' registers, strict about start-up, sleep, range and speed.
import type { GyroChip } from "../../robot/choices";
import { type Cpu, HZ } from "./cpu";

/** What the chip feels, in counts at its widest ranges. */
export interface Motion {
  rateAboutZ(): number;
  acceleration(axis: "x" | "y"): number;
}

export abstract class Gyro {
  protected readonly registers = new Uint8Array(128);
  protected answersAt = 0;
  protected measuresAt = 0;

  constructor(
    protected readonly cpu: Cpu,
    protected readonly motion: Motion,
  ) {}

  get answers(): boolean {
    return this.cpu.cycles >= this.answersAt;
  }

  /** Every register goes back to how it was at power-up. */
  abstract reset(): void;
  abstract read(register: number): number;
  abstract write(register: number, value: number): void;
  abstract mostSpiHz(register: number, reading: boolean): number;

  /** The register that the next byte of a transfer goes to. */
  after(register: number): number {
    return (register + 1) & 127;
  }

  protected inMs(ms: number): number {
    return this.cpu.cycles + (ms * HZ) / 1000;
  }

  protected latch(register: number, counts: number, lowByteFirst: boolean): void {
    const settled = this.cpu.cycles >= this.measuresAt ? counts : 0;
    new DataView(this.registers.buffer).setInt16(register, Math.max(-32768, Math.min(32767, settled)), lowByteFirst);
  }
}

const MPU = { GYRO_CONFIG: 0x1b, ACCEL_CONFIG: 0x1c, ACCEL_X: 0x3b, ACCEL_Y: 0x3d, GYRO_Z: 0x47, PWR_MGMT_1: 0x6b };
const MPU_WHO_AM_I = 0x75;
const [DEVICE_RESET, SLEEP] = [0x80, 0x40];

/** The MPU-6050 starts asleep, and the MPU-6500 awake. */
class Mpu extends Gyro {
  constructor(
    cpu: Cpu,
    motion: Motion,
    private readonly is6050: boolean,
  ) {
    super(cpu, motion);
    this.write(MPU.PWR_MGMT_1, DEVICE_RESET);
  }

  reset(): void {
    this.registers.fill(0);
    this.registers[MPU.PWR_MGMT_1] = this.is6050 ? SLEEP : 1;
  }

  read(register: number): number {
    const { registers, motion } = this;
    const gain = (config: number): number => 8 >> ((registers[config] >> 3) & 3);
    const axis = register === MPU.ACCEL_X ? "x" : register === MPU.ACCEL_Y && "y";
    if (!(registers[MPU.PWR_MGMT_1] & SLEEP)) {
      if (register === MPU.GYRO_Z) this.latch(register, motion.rateAboutZ() * gain(MPU.GYRO_CONFIG), false);
      if (axis) this.latch(register, motion.acceleration(axis) * gain(MPU.ACCEL_CONFIG), false);
    }
    return register === MPU_WHO_AM_I ? (this.is6050 ? 0x68 : 0x70) : registers[register];
  }

  write(register: number, value: number): void {
    const asleep = this.registers[MPU.PWR_MGMT_1] & SLEEP;
    // Asleep, it keeps no other setting.
    if (register !== MPU.PWR_MGMT_1 && asleep) return;
    this.registers[register] = value;
    if (asleep) this.measuresAt = this.inMs(30);
    if (register !== MPU.PWR_MGMT_1 || !(value & DEVICE_RESET)) return;
    this.reset();
    this.answersAt = this.inMs(100);
  }

  mostSpiHz(register: number, reading: boolean): number {
    return reading && register >= MPU.ACCEL_X && register <= MPU.GYRO_Z + 1 ? 20e6 : 1e6;
  }
}

const LSM = { WHO_AM_I: 0x0f, CTRL1_XL: 0x10, CTRL2_G: 0x11, CTRL3_C: 0x12, CTRL10_C: 0x19 };
const LSM_OUT = { GYRO_Z: 0x26, ACCEL_X: 0x28, ACCEL_Y: 0x2a };
const [SW_RESET, IF_INC] = [1, 4];
/** By the field that chooses it. */
const LSM_RANGE_G = [2, 16, 4, 8];

class Lsm6dsr extends Gyro {
  constructor(cpu: Cpu, motion: Motion) {
    super(cpu, motion);
    this.reset();
    this.answersAt = this.inMs(35);
  }

  reset(): void {
    this.registers.fill(0);
    this.registers[LSM.CTRL3_C] = IF_INC;
  }

  read(register: number): number {
    const { registers, motion } = this;
    const [gyro, accelerometer] = [registers[LSM.CTRL2_G], registers[LSM.CTRL1_XL]];
    const rangeDps = gyro & 1 ? 4000 : gyro & 2 ? 125 : 250 << ((gyro >> 2) & 3);
    const axis = register === LSM_OUT.ACCEL_X ? "x" : register === LSM_OUT.ACCEL_Y && "y";
    // Each is powered down until it has a data rate.
    if (register === LSM_OUT.GYRO_Z && gyro >> 4) this.latch(register, (motion.rateAboutZ() * 4000) / rangeDps, true);
    if (axis && accelerometer >> 4) {
      this.latch(register, (motion.acceleration(axis) * 16) / LSM_RANGE_G[(accelerometer >> 2) & 3], true);
    }
    return register === LSM.WHO_AM_I ? 0x6b : registers[register];
  }

  write(register: number, value: number): void {
    if (register < LSM.CTRL1_XL || register > LSM.CTRL10_C) return;
    this.registers[register] = value;
    if (register === LSM.CTRL2_G) this.measuresAt = this.inMs(70);
    if (register !== LSM.CTRL3_C || !(value & SW_RESET)) return;
    this.reset();
    this.answersAt = this.inMs(0.05);
  }

  override after(register: number): number {
    return this.registers[LSM.CTRL3_C] & IF_INC ? super.after(register) : register;
  }

  mostSpiHz(): number {
    return 10e6;
  }
}

export const gyroOf = (chip: GyroChip, cpu: Cpu, motion: Motion): Gyro =>
  chip === "lsm6dsr" ? new Lsm6dsr(cpu, motion) : new Mpu(cpu, motion, chip === "mpu6050");
