// Takes in a file that is chosen or dropped: a drawing to import, or a picture or a PDF to trace over.

import { complain } from "../../../controls/notify";
import { addPicture, edit, textOf } from "../../documents";
import { asRefused, Refused } from "../../server";
import { fit } from "../camera";
import { boxOfAll, type Drawing } from "../drawing";
import { sizeOf } from "../model/geometry";
import { isFault, readPlan } from "../model/reading";
import { setUnderlay } from "../model/writing";
import { boxOfUnderlay } from "../underlay";
import { select, takeTool, useView } from "../view";

const DRAWINGS = ".dxf,.svg,.wkt,.geojson,.json,.txt";
const PICTURES = ".png,.jpg,.jpeg,.pdf";
/** Until it is given its scale, a picture is taken to show so much. */
const GUESSED_WIDTH_M = 40;
export const LONGEST_SIDE_PX = 4096;
const LARGEST_BYTES = 6_000_000;

export function canvasOf(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width: Math.ceil(width), height: Math.ceil(height) });
}

/** A PNG, unless that would be large, as it is of a photograph or a scan. */
export async function pictureOf(canvas: HTMLCanvasElement): Promise<Blob> {
  const encoded = (type: string) => new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, 0.85));
  const png = await encoded("image/png");
  const picture = png && png.size <= LARGEST_BYTES ? png : await encoded("image/jpeg");
  if (!picture) throw new Refused("the picture is too large for this browser", "save it with fewer pixels");
  return picture;
}

/** By its first bytes, since a name may mislead. */
async function typeOf(file: Blob): Promise<"png" | "jpg" | "pdf" | null> {
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 4).arrayBuffer()));
  return start === "\x89PNG" ? "png" : start.startsWith("\xff\xd8") ? "jpg" : start === "%PDF" ? "pdf" : null;
}

async function withinLimits(file: Blob): Promise<{ picture: Blob; width: number; height: number }> {
  const image = await createImageBitmap(file).catch(() => {
    throw new Refused("that file is not a picture that can be shown", "choose a PNG, a JPEG or a PDF");
  });
  const share = Math.min(1, LONGEST_SIDE_PX / Math.max(image.width, image.height));
  if (share === 1 && file.size <= LARGEST_BYTES && (await typeOf(file))) {
    return { picture: file, width: image.width, height: image.height };
  }
  const canvas = canvasOf(image.width * share, image.height * share);
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return { picture: await pictureOf(canvas), width: canvas.width, height: canvas.height };
}

/** It goes over what is drawn already, if anything is, and the trainer is asked for its scale. */
export async function layPicture({ file, storey, below }: Drawing, contents: Blob): Promise<void> {
  const { picture, width, height } = await withinLimits(contents);
  const mark = [...crypto.getRandomValues(new Uint8Array(3))].map((own) => own.toString(16).padStart(2, "0")).join("");
  const name = `level-${storey.level}-${mark}.${await typeOf(picture)}`;
  const drawn = boxOfAll([...storey.pieces, ...(below?.pieces ?? [])]);
  const [x, y] = drawn?.min ?? [0, 0];
  const widthM = (drawn && sizeOf(drawn)[0]) || GUESSED_WIDTH_M;
  const underlay = { file: name, level: storey.level, x, y, metres_per_pixel: widthM / width };
  const plan = readPlan(textOf(file));
  if (isFault(plan)) return;
  addPicture(name, picture);
  edit(
    "Lay a picture",
    setUnderlay(plan, underlay).map((own) => ({ ...own, file })),
  );
  fit(boxOfUnderlay(underlay, [width, height]));
  select([]);
  takeTool("Scale");
}

async function bringPicture(drawing: Drawing, file: File): Promise<void> {
  try {
    if ((await typeOf(file)) === "pdf" || /\.pdf$/i.test(file.name))
      useView.setState({ asking: { type: "pdf", file } });
    else await layPicture(drawing, file);
  } catch (fault) {
    complain(asRefused(fault).message, asRefused(fault).help);
  }
}

function bringDrawing(file: File): void {
  useView.setState({ asking: { type: "drawing", file } });
}

export function bringDropped(drawing: Drawing, file: File): void {
  if (/^image\/(?!svg|vnd|x-)|pdf$/.test(file.type)) void bringPicture(drawing, file);
  else bringDrawing(file);
}

function choose(accept: string, take: (file: File) => unknown): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.onchange = () => input.files?.[0] && take(input.files[0]);
  input.click();
}

export const chooseDrawing = (): void => choose(DRAWINGS, bringDrawing);
export const choosePicture = (drawing: Drawing): void => choose(PICTURES, (file) => bringPicture(drawing, file));
