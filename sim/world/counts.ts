/** A value as an ADC or a chip gives it: whole, and within its scale. A tick does this a dozen times. */
export function toCounts(value: number, least: number, most: number): number {
  // Quicker than Math.round, Math.min and Math.max, which mind signed zeros.
  return value > most ? most : value < least ? least : Math.floor(value + 0.5) | 0;
}
