// Numbers and sizes as people read them.

export const count = (number) => number.toLocaleString('en-US');

export const short = (number, digits = 4) => String(Number(number.toPrecision(digits)));

export function duration(ms) {
  if (ms === undefined) {
    return '';
  }
  return ms < 1 ? `${short(ms * 1000, 3)} µs` : `${short(ms, 3)} ms`;
}

export function bytes(size) {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(size, 1)) / 10));
  return `${short(size / 1024 ** power, 3)} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
}

/** The size and type of a resource. */
export function describe({shape, size, type}) {
  return shape ? `${size.slice(0, size[2] > 1 ? 3 : 2).join('×')} ${type}` : `${count(size[0])} ${type}`;
}

export const fileName = (path) => path.split(/[\\/]/).pop();
