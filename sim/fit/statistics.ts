export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** The value that this share of the values lie below. NaN of none. */
export const quantile = (values: ArrayLike<number>, share: number): number =>
  Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))] ?? NaN;

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5);

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: number[]): number => sum(values) / values.length;

export const rootMeanSquare = (values: number[]): number => Math.sqrt(mean(values.map((value) => value * value)));

export const shareOf = <Item>(items: Item[], test: (item: Item) => boolean): number =>
  items.filter(test).length / items.length;

export function correlation(xs: number[], ys: number[]): number {
  const [dx, dy] = [xs, ys].map((values) => {
    const middle = mean(values);
    return values.map((value) => value - middle);
  });
  return mean(dx.map((x, at) => x * dy[at])) / (rootMeanSquare(dx) * rootMeanSquare(dy));
}
