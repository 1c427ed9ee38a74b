// Reads a QR code from a photo, on the phone itself. Plain HTTP allows no live camera.
import { decodeQR } from "./vendor/qr.js";

// A small code needs many pixels, and a large or grainy one reads better with few.
const LONGER_SIDES = [1000, 500, 2000];

/** Its text, or "" if none is found. */
export async function readPhoto(file) {
  const photo = await createImageBitmap(file).catch(() => null);
  for (const side of photo ? LONGER_SIDES : []) {
    const scale = Math.min(1, side / Math.max(photo.width, photo.height));
    const [width, height] = [photo.width, photo.height].map((length) => Math.ceil(length * scale));
    const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    pen.imageSmoothingQuality = "high";
    pen.drawImage(photo, 0, 0, width, height);
    try {
      return decodeQR(pen.getImageData(0, 0, width, height), { effort: Infinity, timeLimit: 1500 });
    } catch {
      // It throws when it finds none.
    }
  }
  return "";
}
