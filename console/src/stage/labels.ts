// Puts words over the picture, as elements of the page, and leaves out those that would cover others.

import { Box2, Vector2 } from "three";

export interface Label {
  /** It keeps its element for as long as it has this. */
  key: string;
  /** Of what it names, if clicking it should choose that. */
  id?: number;
  text: string;
  className: string;
  at: Vector2;
  /** How far above `at` it stands, or below if there is no room. With none, it is centred there. */
  lift?: number;
  /** It is left out if it is wider. */
  widest?: number;
  /** It may cover others, and be covered. */
  isLoose?: boolean;
  /** It may cover people. */
  matters?: boolean;
}

interface Shown {
  element: HTMLElement;
  /** The class and text that it was measured with. */
  content: string;
  size: Vector2;
}

export class Labels {
  private readonly shown = new Map<string, Shown>();
  private placed: { id: number | undefined; box: Box2 }[] = [];

  constructor(private readonly layer: HTMLElement) {}

  /** The first come first. They keep off the `faces`, unless they matter more. */
  show(labels: Label[], faces: Box2[], picture: Vector2): void {
    const wanted = new Set(labels.map((own) => own.key));
    for (const [key, { element }] of this.shown) {
      if (wanted.has(key)) continue;
      element.remove();
      this.shown.delete(key);
    }
    // All are written before any is measured, so that the page is laid out once.
    const changed = labels.flatMap((own) => this.write(own));
    for (const { element, size } of changed) size.set(element.offsetWidth, element.offsetHeight);

    this.placed = [];
    for (const label of labels) {
      const { element, size } = this.shown.get(label.key) as Shown;
      const box = this.roomFor(label, size, faces, picture);
      element.style.visibility = box ? "" : "hidden";
      if (!box) continue;
      element.style.transform = `translate(${Math.round(box.min.x)}px, ${Math.round(box.min.y)}px)`;
      element.classList.toggle("is-below", box.min.y > label.at.y);
      if (!label.isLoose) this.placed.push({ id: label.id, box });
    }
  }

  /** Returns it if it has changed. */
  private write({ key, className, text }: Label): Shown[] {
    const content = `${className}\n${text}`;
    const own = this.shown.get(key) ?? { element: document.createElement("span"), content: "", size: new Vector2() };
    if (own.content === content) return [];
    own.content = content;
    this.layer.append(Object.assign(own.element, { className, textContent: text }));
    this.shown.set(key, own);
    return [own];
  }

  private roomFor(
    { at, lift, widest, isLoose, matters }: Label,
    size: Vector2,
    faces: Box2[],
    picture: Vector2,
  ): Box2 | undefined {
    if (size.x > (widest ?? Number.POSITIVE_INFINITY)) return undefined;
    const x = Math.max(Math.min(at.x - size.x / 2, picture.x - size.x), 0);
    const tops = lift === undefined ? [at.y - size.y / 2] : [at.y - lift - size.y, at.y + lift];
    const boxes = tops.map((y) => new Box2(new Vector2(x, y), new Vector2(x + size.x, y + size.y - 1)));
    if (isLoose) return boxes[0];
    const free = boxes.filter((box) => box.min.y >= 0 && !this.placed.some((own) => own.box.intersectsBox(box)));
    return matters ? free[0] : free.find((box) => !faces.some((own) => own.intersectsBox(box)));
  }

  idAt(point: Vector2): number | undefined {
    return this.placed.find((own) => own.box.containsPoint(point))?.id;
  }
}
