import { Refusal } from "../api";

const mostPixelsAcross = 4000;

/** Any picture that the browser can show, upright and on white, as the PNG that the station reads. */
export async function asPng(file: File) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Refusal("bad-file", `'${file.name}' is not a picture that this browser reads: save it as PNG or JPEG`);
  });
  const scale = Math.min(1, mostPixelsAcross / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.round(scale * bitmap.width), Math.round(scale * bitmap.height));
  const pen = canvas.getContext("2d")!;
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
