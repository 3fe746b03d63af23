// hal/drivers.ts on the Pico's registers.
#include "board.h"

#define BUTTON_PIN 13
/** The app watches A15, and a software event on that pin's line calls it at once. */
#define WAKE_LINE 15
/** 28 cycles at 10.5 MHz on every channel, which charges the ADC through 30 kΩ. */
#define SAMPLE_TIMES 02222222222
/** 112 cycles, since it needs 10 µs. */
#define REFERENCE_CHANNEL 17
#define REFERENCE_SAMPLE_TIME (5 << 21)
#define WATCHDOG_50_MS 0xFF

#define MPU_READ 0x80
#define MPU_CONFIG 0x1A
#define MPU_GYRO_CONFIG 0x1B
#define MPU_GYRO_ZOUT_H 0x47
#define MPU_SIGNAL_PATH_RESET 0x68
#define MPU_USER_CTRL 0x6A
#define MPU_PWR_MGMT_1 0x6B
#define MPU_2000_DPS 0x18
/** Master in mode 3, with software select. The MPU-6500 takes settings at 1 MHz and gives readings at 20 MHz. */
#define SPI_MASTER 0x307
#define SPI_656_KHZ (5 << 3)
#define SPI_5_MHZ (2 << 3)

static void drive(const Output* output, u32 active) {
  *output->bsrr = active ? output->activeBits : I32_ROTL(output->activeBits, 16);
}

// The cycle counter stops while Espruino sleeps, so this extends a 16-bit timer. Each tick reads it.
static u32 w2c_drivers_readClock(void) { return home->micros += (u16)(TIM11_CNT - home->micros); }

static u32 w2c_drivers_clockCountsPerMicro(void) { return 1; }

static void w2c_drivers_waitUntil(u32 count) {
  while ((s32)(w2c_drivers_readClock() - count) < 0);
}

static void waitMicros(u32 micros) { w2c_drivers_waitUntil(w2c_drivers_readClock() + micros); }

static u32 w2c_drivers_readEncoder(u32 side) { return (u16)*wiring.encoders[side]; }

static void w2c_drivers_setEmitters(u32 groups) {
  for (u32 group = 0; group < wiring.emitterCount; group++) drive(&wiring.emitters[group], groups >> group & 1);
}

static void beginConversion(u32 channel) {
  // An analogRead at the console leaves other settings behind.
  ADC_CCR = TSVREFE;
  ADC_SMPR1 = REFERENCE_SAMPLE_TIME;
  ADC_SMPR2 = SAMPLE_TIMES;
  ADC_SQR3 = channel;
  ADC_SR = 0;
  ADC_CR2 = ADON | SWSTART;
}

/** The internal reference is slow to read, so it is converted between two ticks. */
static void collectReference(void) {
  if (ADC_SQR3 == REFERENCE_CHANNEL && ADC_SR & EOC) home->referenceCounts = ADC_DR;
}

static u32 convert(u32 channel) {
  beginConversion(channel);
  while (!(ADC_SR & EOC));
  return ADC_DR;
}

static u32 w2c_drivers_readReceiver(u32 sensor) { return convert(wiring.receiverChannels[sensor]) ^ wiring.receiverFlip; }

// The ADC measures against the 3.3 V rail, which falls with a single cell.
static u32 w2c_drivers_readBattery(void) { return convert(wiring.batteryChannel) * VREFIN_CAL / home->referenceCounts; }

static u32 w2c_drivers_readButton(void) { return GPIOC_IDR >> BUTTON_PIN & 1; }

static void setMotor(const Motor* motor, s32 duty) {
  u32 backwards = duty < 0;
  if (motor->compare[0] != motor->compare[1]) *motor->compare[!backwards] = 0;
  drive(&motor->backwards, backwards);
  *motor->compare[backwards] = (u32)(backwards ? -duty : duty) / 2;
}

static void w2c_drivers_setMotors(u32 left, u32 right) {
  setMotor(&wiring.motors[0], left);
  setMotor(&wiring.motors[1], right);
}

/** Sends the last `bytes` bytes of `out`, high byte first, and returns what came back. */
static u32 talkToGyro(u32 out, u32 bytes) {
  u32 in = 0;
  drive(&wiring.gyroSelect, 1);
  while (bytes--) {
    SPI2_DR = (u8)(out >> 8 * bytes);
    while (!(SPI2_SR & RXNE));
    in = in << 8 | SPI2_DR;
  }
  while (SPI2_SR & BSY);
  drive(&wiring.gyroSelect, 0);
  return in;
}

static void setSpiSpeed(u32 speed) {
  SPI2_CR1 = SPI_MASTER;
  SPI2_CR1 = SPI_MASTER | speed;
  SPI2_CR1 = SPI_MASTER | speed | SPE;
}

/** Register, value, and milliseconds to wait. The two resets are what the register map asks for over SPI. */
static const u8 GYRO_START[][3] = {
    {MPU_PWR_MGMT_1, 0x80, 100},
    {MPU_SIGNAL_PATH_RESET, 0x07, 100},
    {MPU_USER_CTRL, 0x10, 1},  // no I2C
    {MPU_PWR_MGMT_1, 0x01, 1},  // the gyro's own clock
    {MPU_CONFIG, 0x00, 1},  // 250 Hz, the filter with the least delay
    {MPU_GYRO_CONFIG, MPU_2000_DPS, 35},
};

static void startGyro(void) {
  setSpiSpeed(SPI_656_KHZ);
  // It may take this long from power-up to answer.
  waitMicros(100000);
  for (u32 step = 0; step < sizeof GYRO_START / 3; step++) {
    talkToGyro(GYRO_START[step][0] << 8 | GYRO_START[step][1], 2);
    waitMicros(1000 * GYRO_START[step][2]);
  }
  // Reading a setting back also accepts the MPU-9250 and others that differ only in WHO_AM_I.
  home->gyroAnswers = (u8)talkToGyro((MPU_READ | MPU_GYRO_CONFIG) << 8, 2) == MPU_2000_DPS;
  setSpiSpeed(SPI_5_MHZ);
}

static u32 w2c_drivers_readGyro(void) {
  home->gyroMissed = !home->gyroAnswers;
  return home->gyroAnswers ? wiring.gyroSign * (s16)talkToGyro((MPU_READ | MPU_GYRO_ZOUT_H) << 16, 3) : 0;
}

static u32 w2c_drivers_readAccelerometer(void) { return 0; }

static u32 w2c_drivers_readPartFault(void) { return 0; }

static u32 w2c_drivers_readRange(u32 sensor) { return -1; }

static void w2c_drivers_setFan(u32 duty) {}

static void maskFrom(u32 priority) { __asm__ volatile("msr basepri, %0\n isb" ::"r"(priority) : "memory"); }

static void w2c_drivers_holdTick(void) { maskFrom(TICK_PRIORITY); }

static void w2c_drivers_releaseTick(void) { maskFrom(0); }

static void w2c_drivers_wakeApp(void) { EXTI_SWIER = 1 << WAKE_LINE; }

static void w2c_drivers_kickWatchdog(void) { WWDG_CR = WATCHDOG_50_MS; }
