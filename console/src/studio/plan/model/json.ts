// Writes into JSON text in the style that it already has, and leaves the rest of it alone.

import type { Node } from "jsonc-parser";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export interface Change {
  from: number;
  to: number;
  insert: string;
}

export interface Style {
  colon: string;
  comma: string;
  /** Inside brackets. */
  padding: string;
  /** One step of it, where each member has a line of its own. */
  indent: string | null;
  /** A list of numbers stays on one line even so. */
  keepsNumbersInline: boolean;
}

export const USUAL_STYLE: Style = { colon: ": ", comma: ", ", padding: "", indent: null, keepsNumbersInline: true };

export const endOf = (node: Node): number => node.offset + node.length;
export const keyOf = (member: Node): string => member.children?.[0]?.value;
export const valueIn = (member: Node): Node => member.children?.[1] as Node;
export const itemsOf = (node: Node | undefined): Node[] => (node?.type === "array" && node.children) || [];
export const membersOf = (node: Node | undefined): Node[] => (node?.type === "object" && node.children) || [];
export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Of two with one key, the last counts. */
export function valueAt(object: Node | undefined, key: string): Node | undefined {
  const member = membersOf(object).findLast((own) => keyOf(own) === key);
  return member && valueIn(member);
}

function marginAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** That of an object, which must have a member. */
export function styleOf(text: string, object: Node): Style {
  const [first] = membersOf(object);
  if (!first) return USUAL_STYLE;
  const source = text.slice(object.offset, endOf(object));
  const lead = text.slice(object.offset + 1, first.offset);
  const colon = text.slice(endOf(first.children?.[0] as Node), valueIn(first).offset).replace(/\s+/g, " ");
  const isBroken = lead.includes("\n");
  return {
    colon,
    comma: colon === ":" ? "," : ", ",
    padding: lead === " " ? " " : "",
    indent: isBroken ? marginAt(text, first.offset).slice(marginAt(text, object.offset).length) : null,
    keepsNumbersInline: !/\[\s*\n\s*-?\d/.test(source),
  };
}

/** `margin` is that of the line on which it starts. */
export function written(value: Json, style: Style, margin = ""): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = margin + (style.indent ?? "");
  const [open, close] = isObject(value) ? "{}" : "[]";
  const parts = isObject(value)
    ? Object.entries(value).flatMap(([key, own]) => (own === undefined ? [] : writtenMember(key, own, style, inner)))
    : value.map((own) => written(own, style, inner));
  if (parts.length === 0) return `${open}${close}`;
  const isInline = !isObject(value) && style.keepsNumbersInline && value.every((own) => typeof own === "number");
  return style.indent === null || isInline
    ? `${open}${style.padding}${parts.join(style.comma)}${style.padding}${close}`
    : `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${margin}${close}`;
}

export function writtenMember(key: string, value: Json, style: Style, margin: string): string {
  return JSON.stringify(key) + style.colon + written(value, style, margin);
}

export function replacement(text: string, node: Node, value: Json, style: Style): Change {
  return { from: node.offset, to: endOf(node), insert: written(value, style, marginAt(text, node.offset)) };
}

/** Gives the text of an item or a member, for a line with that margin. */
export type Writer = (margin: string) => string;

/** Puts items into a list, or members into an object, before the one at `index`. They are spaced like those there. */
export function insertion(text: string, parent: Node, index: number, writers: Writer[], style: Style): Change {
  const children = parent.children ?? [];
  const [first, second] = children;
  if (!first) return filling(text, parent, writers, style, style.indent !== null);
  const space = second ? text.slice(endOf(first), second.offset) : text.slice(parent.offset + 1, first.offset);
  const margin = space.includes("\n") ? marginAt(text, (second ?? first).offset) : marginAt(text, first.offset);
  const gap = space.includes("\n") ? `,\n${margin}` : second ? space : style.comma;
  const items = writers.map((write) => write(margin)).join(gap);
  const before = children[index - 1];
  return before
    ? { from: endOf(before), to: endOf(before), insert: gap + items }
    : { from: first.offset, to: first.offset, insert: items + gap };
}

/** Gives an empty list or object its first items. */
export function filling(text: string, parent: Node, writers: Writer[], style: Style, isBroken: boolean): Change {
  const outer = marginAt(text, parent.offset);
  const inner = outer + (style.indent ?? "");
  const items = writers.map((write) => write(inner));
  const insert = isBroken
    ? `\n${inner}${items.join(`,\n${inner}`)}\n${outer}`
    : style.padding + items.join(style.comma) + style.padding;
  return { from: parent.offset + 1, to: endOf(parent) - 1, insert };
}

/** Takes items or members out, with their commas. */
export function removals(parent: Node, doomed: ReadonlySet<Node>): Change[] {
  const children = parent.children ?? [];
  const lastKept = children.findLastIndex((own) => !doomed.has(own));
  const changes = children
    .slice(0, lastKept + 1)
    .flatMap((own, index) => (doomed.has(own) ? [[own.offset, (children[index + 1] as Node).offset] as const] : []));
  const [kept, last] = [children[lastKept], children.at(-1)];
  if (last && last !== kept) changes.push([kept ? endOf(kept) : parent.offset + 1, endOf(last)]);
  return changes.map(([from, to]) => ({ from, to, insert: "" }));
}

/** The changes must not overlap. */
export function applied(text: string, changes: Change[]): string {
  let [result, reached] = ["", 0];
  for (const { from, to, insert } of changes.toSorted((a, b) => a.from - b.from)) {
    result += text.slice(reached, from) + insert;
    reached = to;
  }
  return result + text.slice(reached);
}
