export const count = (number: number) => number.toLocaleString("en");
export const share = (number: number) => (number > 0 && number < 0.001 ? number.toPrecision(1) : number.toFixed(3));
export const percent = (number: number) => `${Math.round(number * 100)}%`;
export const score = (number: number) =>
  (Math.abs(number) < 1000 ? number.toFixed(2) : number.toExponential(1)).replace(/^-(?=[0.]*$)/, "").replace("-", "−");
export const loss = (number: number) => number.toPrecision(3);
export const shortened = (label: string, length = 22) =>
  [...label].length > length ? `${[...label].slice(0, length - 1).join("")}…` : label;

/** "learningRate" becomes "Learning rate". */
export function words(name: string): string {
  return name
    .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/^./, (initial) => initial.toUpperCase());
}

export const counted = (number: number, one: string, many = `${one}s`) =>
  `${count(number)} ${number === 1 ? one : many}`;
