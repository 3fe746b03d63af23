// Weighted least squares for a problem with hundreds of unknowns, of which each measurement touches a few.
import { CholeskyDecomposition, Matrix } from "ml-matrix";

/** A value for each unknown, with what was believed of it beforehand. */
export class Unknowns {
  readonly values: number[] = [];
  readonly priors: [mean: number, deviation: number][] = [];

  /** Returns its index. */
  add(mean: number, deviation: number): number {
    this.priors.push([mean, deviation]);
    return this.values.push(mean) - 1;
  }
}

/** J'WJ and J'Wr for one step of Gauss and Newton's method, summed a row of J at a time. */
export class NormalEquations {
  private readonly size: number;
  private readonly information: Float64Array;
  private readonly gradient: Float64Array;
  private readonly row: Float64Array;
  private readonly touched: Int32Array;
  private count = 0;

  constructor(private readonly unknowns: Unknowns) {
    const size = (this.size = unknowns.values.length);
    this.information = new Float64Array(size * size);
    this.gradient = new Float64Array(size);
    this.row = new Float64Array(size);
    this.touched = new Int32Array(size);
    unknowns.priors.forEach(([mean, deviation], index) => {
      this.slope(index, 1);
      this.measure(mean - unknowns.values[index], 1 / (deviation * deviation));
    });
  }

  /** Adds to the derivative of the next measurement's prediction by one unknown. */
  slope(index: number, value: number): void {
    if (!value) return;
    if (!this.row[index]) this.touched[this.count++] = index;
    // A sum of exactly zero would be listed twice.
    this.row[index] = this.row[index] + value || Number.MIN_VALUE;
  }

  /** Ends the row. `residual` is what was measured less what was predicted. */
  measure(residual: number, weight: number): void {
    const { row, touched, information, size, count } = this;
    for (let first = 0; first < count; first++) {
      const index = touched[first];
      const weighted = weight * row[index];
      this.gradient[index] += weighted * residual;
      for (let second = first; second < count; second++)
        information[index * size + touched[second]] += weighted * row[touched[second]];
      row[index] = 0;
    }
    this.count = 0;
  }

  /** Adds the belief that a weighted sum of unknowns is zero, give or take `deviation`. */
  nearZero(deviation: number, ...terms: [index: number, factor: number][]): void {
    for (const [index, factor] of terms) this.slope(index, factor);
    const sum = terms.reduce((total, [index, factor]) => total + factor * this.unknowns.values[index], 0);
    this.measure(-sum, deviation ** -2);
  }

  /** Moves the unknowns to the least of the linearised problem. */
  solve(): void {
    const { size, information } = this;
    const halves = Matrix.from1DArray(size, size, information);
    // Each pair was summed on one side of the diagonal or the other.
    const matrix = halves.transpose().add(halves);
    for (let index = 0; index < size; index++) matrix.set(index, index, halves.get(index, index));
    // A fit that has run away stays where it is, and its readings will show that.
    if (!information.every(Number.isFinite)) return;
    const factors = new CholeskyDecomposition(matrix);
    if (!factors.isPositiveDefinite()) return;
    const step = factors.solve(Matrix.columnVector(this.gradient));
    for (let index = 0; index < size; index++) this.unknowns.values[index] += step.get(index, 0);
  }
}
