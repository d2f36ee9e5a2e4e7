// Loads the picture that lies under a level, and finds what it covers.

import { useEffect, useMemo, useState } from "react";
import { complain } from "../../controls/notify";
import { pictureUrl } from "../documents";
import { asRefused } from "../server";
import { type Box, type Point, plus, times } from "./model/geometry";
import type { Underlay } from "./model/reading";

export interface LaidPicture {
  underlay: Underlay;
  url: string;
  box: Box;
}

async function loaded(file: string): Promise<{ file: string; url: string; sizePx: Point }> {
  const image = new Image();
  image.src = await pictureUrl(file);
  await image.decode();
  return { file, url: image.src, sizePx: [image.naturalWidth, image.naturalHeight] };
}

export function boxOfUnderlay({ x, y, metres_per_pixel }: Underlay, sizePx: Point): Box {
  return { min: [x, y], max: plus([x, y], times(sizePx, metres_per_pixel)) };
}

export function usePicture(underlay: Underlay | undefined): LaidPicture | null {
  const [image, setImage] = useState<Awaited<ReturnType<typeof loaded>> | null>(null);
  const file = underlay?.file;
  useEffect(() => {
    if (!file) return;
    let isWanted = true;
    loaded(file).then(
      (own) => isWanted && setImage(own),
      (fault) => isWanted && complain(`the picture ${file} cannot be shown`, asRefused(fault).message),
    );
    return () => {
      isWanted = false;
    };
  }, [file]);
  return useMemo(
    () =>
      underlay && image?.file === underlay.file
        ? { underlay, url: image.url, box: boxOfUnderlay(underlay, image.sizePx) }
        : null,
    [underlay, image],
  );
}
