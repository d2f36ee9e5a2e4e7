// The scripts and objectives that the texts declare, whether or not they compile.

import type { Play } from "../play/files";
import type { Line } from "../play/outline";
import { folded, masked, opens, parted, unquoted } from "../play/words";

export type Shape = "scene" | "fork" | "join";

export interface Edge {
  line: Line;
  cue: string;
  /** As it is compared. */
  to: string;
  /** The label, if it is a trainer's choice. */
  choice: string | null;
}

export interface Heading {
  shape: Shape;
  name: string;
  isCheckpoint: boolean;
  /** Of a join. */
  fork: string;
  awaitsAll: boolean;
}

export interface Scene extends Heading {
  line: Line;
  directions: Line[];
  edges: Edge[];
}

export interface Script {
  play: Play;
  line: Line;
  name: string;
  isMarkedMain: boolean;
  /** With what it is `given`, and any line that is none of a script's. */
  needs: Line[];
  scenes: Scene[];
}

export interface Objective {
  play: Play;
  line: Line;
  title: string;
  points: string;
  /** What it demands, and the line that says so, which may be its own. */
  demand: string;
  body: Line;
}

export const SHAPES: Shape[] = ["scene", "fork", "join"];
export const ENDINGS = ["success", "fail", "end"];
export const ARROW = /->|→/;

const isEdge = ({ words }: Line): boolean =>
  opens(words, "after", "when", "choice", "then", "on") || /^(->|→)/.test(words);

/** The name after a declaration's first word, and the options after its commas. */
function nameAndOptions({ words }: Line): [string, string[]] {
  const [name = "", ...options] = words.replace(/^\S+/, "").split(",");
  return [name.trim(), options.map(folded)];
}

function edgeOf(line: Line): Edge {
  const [cue, to] = parted(line.words, ARROW);
  const isChoice = /^choice\s*"+$/i.test(masked(cue));
  return { line, cue, to: folded(to ?? ""), choice: isChoice ? unquoted(cue.slice("choice".length)) : null };
}

function sceneOf(line: Line, shape: Shape): Scene {
  const [name, options] = nameAndOptions(line);
  const [, quantity, fork = ""] = options.map((own) => /^after (all|any) of (.*)/.exec(own)).find(Boolean) ?? [];
  return {
    line,
    shape,
    name,
    isCheckpoint: options.includes("checkpoint"),
    fork,
    awaitsAll: quantity !== "any",
    directions: line.children.filter((own) => !isEdge(own)),
    edges: line.children.filter(isEdge).map(edgeOf),
  };
}

function scriptOf(play: Play, line: Line): Script {
  const [name, options] = nameAndOptions(line);
  const scenes = line.children.flatMap((own) =>
    SHAPES.filter((shape) => opens(own.words, shape)).map((shape) => sceneOf(own, shape)),
  );
  const needs = line.children.filter((own) => !opens(own.words, ...SHAPES));
  return { play, line, name, isMarkedMain: options.includes("main"), needs, scenes };
}

export const isCalled = (own: { name: string }, name: string): boolean => folded(own.name) === folded(name);

/** Without those of a library that the scenario replaces. */
export function scriptsOf(plays: Play[]): Script[] {
  const all = plays.flatMap((play) =>
    play.outline.roots.filter((line) => opens(line.words, "script")).map((line) => scriptOf(play, line)),
  );
  return all.filter((script) => !script.play.isLibrary || all.find((own) => isCalled(own, script.name)) === script);
}

/** The one that starts with the run, as the compiler chooses it. */
export function mainOf(scripts: Script[], plays: Play[], manifest: string): Script | undefined {
  const named = /^\s*script\s*=\s*["'](.*?)["']/m.exec(manifest)?.[1];
  if (named) return scripts.find((own) => isCalled(own, named));
  const lines = plays.flatMap(({ outline }) => outline.lines).filter(({ words }) => /^(run|start)\s/i.test(words));
  const isUsed = ({ name }: Script) =>
    lines.some(({ words }) =>
      opens(words, ...["run", "start", "start the script"].map((own) => `${own} ${folded(name)}`)),
    );
  const marked = scripts.filter((own) => own.isMarkedMain && !own.play.isLibrary);
  const others = () => scripts.filter((own) => own.isMarkedMain || !(own.play.isLibrary || isUsed(own)));
  const candidates = marked.length > 0 ? marked : others();
  return candidates.length === 1 ? candidates[0] : undefined;
}

export function objectivesOf(plays: Play[]): Objective[] {
  return plays.flatMap((play) =>
    play.outline.roots
      .filter((line) => opens(line.words, "objective"))
      .map((line) => {
        const [heading, inline] = parted(line.words.slice("objective".length), /:/);
        const [title, points] = parted(heading, /,\s*worth/i);
        const body = line.children[0] ?? line;
        const demand = body === line ? (inline ?? "") : body.words;
        return { play, line, title: unquoted(title), points: points ?? "1", demand, body };
      }),
  );
}
