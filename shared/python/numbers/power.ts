import { spend } from '../budget.ts';
import { raise } from '../error.ts';
import { HINTS } from '../hints.ts';
import { decompose, ratioToFloat } from './floats.ts';
import { bitLength } from './integers.ts';

/** Fixed-point numbers have this many bits after the point. */
const POINT = 160n;
const ONE = 1n << POINT;
const LOG_TWO = logarithm(2n * ONE);

/** Correctly rounded. `Math.pow` is often a digit off (10 ** -5), and differs between engines. */
export function floatPower(base: number, exponent: number): number {
  if (base === 1 || exponent === 0 || (base === -1 && Math.abs(exponent) === Infinity)) return 1;
  if (!Number.isFinite(base) || !Number.isFinite(exponent)) return base ** exponent;
  if (base === 0) {
    return exponent > 0
      ? base ** exponent
      : raise('ZeroDivisionError', '0.0 cannot be raised to a negative power');
  }
  if (base < 0 && !Number.isInteger(exponent)) {
    raise('ValueError', 'negative number cannot be raised to a fractional power', HINTS.unsupported);
  }
  const size = positivePower(Math.abs(base), exponent);
  if (size === Infinity) raise('OverflowError', 'Numerical result out of range');
  return base < 0 && exponent % 2 !== 0 ? -size : size;
}

function positivePower(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  if (exponent === 0.5) return Math.sqrt(base);
  const roughBits = Math.log2(base) * exponent;
  if (Math.abs(roughBits) > 1100) return roughBits > 0 ? Infinity : 0;
  const [mantissa, shift] = decompose(base);
  if (Number.isInteger(exponent) && Math.abs(exponent) <= 64) {
    spend(60);
    const exact = mantissa ** BigInt(Math.abs(exponent));
    return exponent > 0
      ? ratioToFloat(exact, 1n, shift * exponent)
      : ratioToFloat(1n, exact, shift * exponent);
  }
  spend(800);
  const topBit = bitLength(mantissa) - 1;
  const logBase = logarithm((mantissa << POINT) >> BigInt(topBit)) + BigInt(topBit + shift) * LOG_TWO;
  const [factor, factorShift] = decompose(exponent);
  const logResult = (logBase * (exponent < 0 ? -factor : factor)) << BigInt(factorShift);
  return ratioToFloat(exponential(logResult % LOG_TWO), ONE, Number(logResult / LOG_TWO));
}

/** For a number from 1 to 2, by the series of `2 * atanh((x - 1) / (x + 1))`. */
function logarithm(number: bigint): bigint {
  const ratio = ((number - ONE) << POINT) / (number + ONE);
  const square = (ratio * ratio) >> POINT;
  let sum = 0n;
  for (let term = ratio, odd = 1n; term > 0n; term = (term * square) >> POINT, odd += 2n) sum += term / odd;
  return 2n * sum;
}

function exponential(number: bigint): bigint {
  let sum = 0n;
  for (let term = ONE, index = 1n; term !== 0n; term = (term * number) / (index++ << POINT)) sum += term;
  return sum;
}
