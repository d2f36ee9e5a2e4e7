// Reads a plan's GeoJSON as the engine does, and keeps where each part of it is in the text.

import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { squash } from "../../../wording";
import { type Box, boxOf, type Form, minus, moved, type Point, type Shape, sizeOf } from "./geometry";
import { isObject, itemsOf, type Json, type JsonObject, type Style, styleOf, USUAL_STYLE, valueAt } from "./json";

export interface Feature extends Shape {
  index: number;
  node: Node;
  value: JsonObject;
  /** Of each run: its list, unless it is a point, and its positions, with any that closes a ring. */
  sources: { list: Node | null; positions: Node[] }[];
  /** Those that have a value, as text, by their squashed keys. */
  properties: ReadonlyMap<string, string>;
  name: string;
  /** Its `class`, as it is written. */
  kind: string;
  level: number;
  /** With those that it leads to, rising. */
  levels: number[];
}

/** A picture to trace over. `x` and `y` are its bottom left corner. */
export interface Underlay {
  file: string;
  level: number;
  x: number;
  y: number;
  metres_per_pixel: number;
}

export interface Plan {
  text: string;
  /** The collection, and its list of features. An empty file has neither. */
  nodes: { root: Node; list: Node } | null;
  style: Style;
  features: Feature[];
  underlays: (Underlay & { node: Node })[];
  /** Its features are then given in metres from its south-west corner, and cannot be moved. */
  isInDegrees: boolean;
}

export interface Fault {
  message: string;
  offset: number;
}

const DEGREES_BELOW = 0.1;
/** The form of each type of geometry, and how many lists deep its runs lie. */
const GEOMETRIES = new Map<unknown, [Form, number]>([
  ["Point", ["point", 0]],
  ["MultiPoint", ["point", 1]],
  ["LineString", ["line", 0]],
  ["MultiLineString", ["line", 1]],
  ["Polygon", ["polygon", 1]],
  ["MultiPolygon", ["polygon", 2]],
]);

function pointOf(position: Node): Point | null {
  const [x, y] = itemsOf(position);
  return Number.isFinite(x?.value) && Number.isFinite(y?.value) ? [x?.value, y?.value] : null;
}

type Geometry = Pick<Feature, "form" | "runs" | "sources">;

/** The geometry itself, or those in it if it is a collection, without any that are null or empty. */
function shapesIn(geometry: Node | undefined): Node[] {
  if (valueAt(geometry, "type")?.value === "GeometryCollection") {
    return itemsOf(valueAt(geometry, "geometries")).flatMap(shapesIn);
  }
  return geometry && itemsOf(valueAt(geometry, "coordinates")).length > 0 ? [geometry] : [];
}

function shapeOf(geometry: Node): Geometry {
  const [form, depth] = GEOMETRIES.get(valueAt(geometry, "type")?.value) ?? [];
  const coordinates = valueAt(geometry, "coordinates");
  const nothing = { form: form ?? "point", runs: [], sources: [] };
  if (!form || !coordinates) return nothing;
  let lists = [coordinates];
  for (let level = 0; level < (depth ?? 0); level++) lists = lists.flatMap(itemsOf);
  const sources = lists
    .map((list) => (form === "point" ? { list: null, positions: [list] } : { list, positions: itemsOf(list) }))
    .filter((own) => own.positions.length > 0);
  const runs = sources.map((own) => own.positions.map(pointOf));
  if (!runs.every((run) => run.every((point) => point !== null))) return nothing;
  const isClosed = (run: Point[]) => form === "polygon" && run.length > 1 && String(run[0]) === String(run.at(-1));
  return { form, sources, runs: runs.map((run) => (isClosed(run) ? run.slice(0, -1) : run)) };
}

/** A collection of unlike shapes is an error to the engine, and is not drawn. */
function geometryOf(geometry: Node | undefined): Geometry {
  const shapes = shapesIn(geometry).map(shapeOf);
  const form = shapes[0]?.form ?? "point";
  const parts = shapes.every((own) => own.form === form && own.runs.length > 0) ? shapes : [];
  return { form, runs: parts.flatMap((own) => own.runs), sources: parts.flatMap((own) => own.sources) };
}

function textOfValue(value: Json | undefined): string {
  return typeof value === "string" ? value.trim() : value == null ? "" : JSON.stringify(value);
}

/** A GIS that has no lists saves one as text, and QGIS as "(2:0,1)". */
function wholeNumbers(text = ""): number[] {
  return [...text.replace(/.*:/, "").matchAll(/-?\d+(?:\.\d*)?/g)].map(([own]) => Number(own)).filter(Number.isInteger);
}

function featureOf(node: Node, json: Json | undefined, index: number): Feature {
  const value = isObject(json) ? json : {};
  const properties = new Map<string, string>();
  for (const [key, own] of Object.entries(isObject(value.properties) ? value.properties : {})) {
    if (textOfValue(own) && !properties.has(squash(key))) properties.set(squash(key), textOfValue(own));
  }
  const geometry = geometryOf(valueAt(node, "geometry"));
  const listed = wholeNumbers(properties.get("levels"));
  const level = wholeNumbers(properties.get("level"))[0] ?? (listed.length > 0 ? Math.min(...listed) : 0);
  const others = geometry.form === "point" ? [] : [...listed, ...wholeNumbers(properties.get("tolevel"))];
  const levels = [...new Set([level, ...others])].sort((a, b) => a - b);
  const [name = "", kind = ""] = [properties.get("name"), properties.get("class")];
  return { ...geometry, index, node, value, properties, name, kind, level, levels };
}

function underlaysOf(root: Node): Plan["underlays"] {
  return itemsOf(valueAt(root, "underlays")).flatMap((node) => {
    const [file, level = 0, x = 0, y = 0, scale] = ["file", "level", "x", "y", "metres_per_pixel"].map(
      (key) => valueAt(node, key)?.value,
    );
    const isSound = typeof file === "string" && [level, x, y, scale].every(Number.isFinite) && scale > 0;
    return isSound ? [{ node, file, level, x, y, metres_per_pixel: scale }] : [];
  });
}

/** The engine would take a lone point for degrees too, but that is how a plan in metres may begin. */
function isDegrees(features: Feature[], box: Box): boolean {
  const isSmall = Math.max(...sizeOf(box)) < DEGREES_BELOW && Math.abs(box.max[1]) < 90;
  return isSmall && features.some((own) => own.form !== "point");
}

/** By the lengths of a degree on the WGS 84 ellipsoid. */
function inMetres(features: Feature[], { min, max }: Box): Feature[] {
  const cos = (multiple: number) => Math.cos((multiple * (min[1] + max[1]) * Math.PI) / 360);
  const [east, north] = [111_412.84 * cos(1) - 93.5 * cos(3), 111_132.92 - 559.82 * cos(2) + 1.175 * cos(4)];
  const convert = (point: Point): Point => [minus(point, min)[0] * east, minus(point, min)[1] * north];
  return features.map((own) => ({ ...own, ...moved(own, convert) }));
}

export function readPlan(text: string): Plan | Fault {
  if (text.trim() === "") {
    return { text, nodes: null, style: USUAL_STYLE, features: [], underlays: [], isInDegrees: false };
  }
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  if (!root || errors.length > 0) return { message: "It is not valid JSON", offset: errors[0]?.offset ?? 0 };
  const list = valueAt(root, "features");
  if (list?.type !== "array") return { message: 'It has no list of "features"', offset: root.offset };
  const values: Json[] = JSON.parse(text).features;
  const features = itemsOf(list).map((node, index) => featureOf(node, values[index], index));
  const box = boxOf(features.flatMap((own) => own.runs.flat()));
  const isInDegrees = box !== null && isDegrees(features, box);
  return {
    text,
    nodes: { root, list },
    style: styleOf(text, features.findLast((own) => own.runs.length > 0)?.node ?? root),
    features: isInDegrees ? inMetres(features, box) : features,
    underlays: underlaysOf(root),
    isInDegrees,
  };
}

export function isFault(reading: Plan | Fault): reading is Fault {
  return "message" in reading;
}
