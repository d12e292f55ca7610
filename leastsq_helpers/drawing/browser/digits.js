// Repeats `write` in digits.py.

export function write(value, digits, fewest, most, signs) {
  if (!Number.isFinite(value)) return "undefined";
  const [mantissa, exponent] = Math.abs(value).toExponential(14).split("e");
  const power = Number(exponent);
  let places = Math.min(Math.max(digits - 1 - power, fewest), most, 14 - power);
  const isExtreme = (places > 7 && power < -4) || (places < -3 && power >= 10);
  let count = Math.floor(Number(`${mantissa}e${power + places}`) + 0.5);
  if (!count) return signs[1] + (0 < fewest && fewest <= 7 ? `0.${"0".repeat(fewest)}` : "0");
  while (places > fewest && count % 10 === 0) [count, places] = [count / 10, places - 1];

  const [sign, figures] = [signs[value < 0 ? 0 : 2], String(count)];
  if (isExtreme) {
    const [rest, shift] = [figures.slice(1), figures.length - 1 - places];
    return `${sign}${figures[0]}${rest && "."}${rest}e${shift < 0 ? "−" : "+"}${Math.abs(shift)}`;
  }
  const padded = figures.padStart(places + 1, "0") + "0".repeat(Math.max(0, -places));
  const point = padded.length - Math.max(0, places);
  const whole = padded.slice(0, point).replace(/\B(?=(\d{3})+$)/g, point > 4 ? "," : "");
  return sign + whole + (places > 0 ? `.${padded.slice(point)}` : "");
}
