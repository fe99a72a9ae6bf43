/** `wanted`, or the first of `wanted_2`, `wanted_3`… that is not taken. */
export function unusedName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}
