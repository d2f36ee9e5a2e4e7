// The pictures that lie under the plan: those on disk, and those that wait for the next save.

import { create } from "zustand";
import { get } from "./requests";

export const usePictures = create<{ unsaved: ReadonlyMap<string, Blob> }>(() => ({ unsaved: new Map() }));
const urls = new Map<string, Promise<string>>();

export function addPicture(file: string, picture: Blob): void {
  urls.set(file, Promise.resolve(URL.createObjectURL(picture)));
  usePictures.setState(({ unsaved }) => ({ unsaved: new Map(unsaved).set(file, picture) }));
}

export function markSaved(files: string[]): void {
  usePictures.setState(({ unsaved }) => ({ unsaved: new Map([...unsaved].filter(([file]) => !files.includes(file))) }));
}

/** A `blob:` URL, which is the only kind that the page may show. It lasts as long as the page. */
export function pictureUrl(file: string): Promise<string> {
  const known = urls.get(file);
  if (known) return known;
  const url = get("picture", { file }).then(async (response) => URL.createObjectURL(await response.blob()));
  urls.set(file, url);
  url.catch(() => urls.get(file) === url && urls.delete(file));
  return url;
}
