// What each change to a script does to its text.

import { type Edited, insert, passageOf, remove, replace, type Spot } from "../play/edits";
import type { Play } from "../play/files";
import { type Line, lineAt, type Outline, parse } from "../play/outline";
import { folded, masked, opens, quoted } from "../play/words";
import { ARROW, type Edge, type Heading, type Objective, type Scene, type Script } from "./scripts";

/** Edits to lines of one text, each given the line as it is after the edits to those below it. */
function inTurn(outline: Outline, edits: [Line, (outline: Outline, line: Line) => Edited][]): string {
  return edits
    .toSorted(([one], [other]) => other.number - one.number)
    .reduce((own, [line, edit]) => parse(edit(own, lineAt(own, line.number)).text), outline).text;
}

export function headingWords({ shape, name, isCheckpoint, fork, awaitsAll }: Heading): string {
  const joining = shape === "join" ? `, after ${awaitsAll ? "all" : "any"} of ${fork}` : "";
  return `${shape} ${name}${joining}${isCheckpoint ? ", checkpoint" : ""}`;
}

export function newHeading(name: string): Heading {
  return { shape: "scene", name, isCheckpoint: false, fork: "", awaitsAll: true };
}

export function withScene({ play, line }: Script, heading: Heading, after?: Scene): Edited {
  return insert(play.outline, after ? { after: after.line } : { under: line }, `${headingWords(heading)}:`);
}

/** The edges into it lead to `instead`, or with none they go too. */
export function withoutScene(script: Script, scene: Scene, instead: string | null): string {
  const mend = (edge: Edge) => (outline: Outline, line: Line) =>
    instead ? replace(outline, line, edgeWords(edge, edge.cue, instead)) : remove(outline, [line]);
  return inTurn(script.play.outline, [
    [scene.line, (outline, line) => remove(outline, [line])],
    ...edgesInto(script, scene).map((edge): Parameters<typeof inTurn>[1][0] => [edge.line, mend(edge)]),
  ]);
}

export function edgesInto({ scenes }: Script, scene: Scene): Edge[] {
  return scenes.flatMap((own) => (own === scene ? [] : own.edges)).filter((edge) => edge.to === folded(scene.name));
}

/** An edge that is there already keeps its own arrow, and the spaces round it. */
export function edgeWords(edge: Edge | undefined, cue: string, to: string): string {
  const arrow = edge && new RegExp(`\\s*(${ARROW.source})\\s*`).exec(masked(edge.line.words))?.[0];
  return `${cue}${edge?.cue === "" || !arrow ? " -> " : arrow}${to}`;
}

/** Before any `then`, which would otherwise always be taken first. */
function spotForEdge({ line, edges, shape }: Scene, cue: string): Spot {
  const immediate = edges.find((edge) => edge.cue === "" || opens(edge.cue, "then"));
  return immediate && shape !== "fork" && !opens(cue, "then") ? { before: immediate.line } : { under: line };
}

/** If `isNew`, the scene that it leads to is written too, after its own. */
export function withEdge(
  script: Script,
  scene: Scene,
  edge: Edge | undefined,
  cue: string,
  to: string,
  isNew: boolean,
): Edited {
  const { outline } = script.play;
  const words = edgeWords(edge, cue, to);
  const edited = edge ? replace(outline, edge.line, words) : insert(outline, spotForEdge(scene, cue), passageOf(words));
  if (!isNew) return edited;
  const next = parse(edited.text);
  return { ...edited, text: insert(next, { after: lineAt(next, scene.line.number) }, `scene ${to}:`).text };
}

/** After the last of `lines`, or with none before all else that `parent` has. */
export function spotAmong(parent: Line, lines: Line[]): Spot {
  const [last, first] = [lines.at(-1), parent.children[0]];
  return last ? { after: last } : first ? { before: first } : { under: parent };
}

export function scriptWords(name: string, isMain: boolean): string {
  return `script ${name}${isMain ? ", main" : ""}`;
}

/** Beside the others of its sort, and before the tests. */
export function spotForDeclaration({ outline: { roots } }: Play, word: "script" | "objective"): Spot {
  const last = roots.findLast((line) => opens(line.words, word));
  const later = roots.find((line) => opens(line.words, "objective", "test"));
  return last ? { after: last } : later ? { before: later } : { under: null };
}

/** `line` in the result is that of the demand. */
export function withObjective(
  play: Play,
  old: Objective | undefined,
  title: string,
  points: string,
  demand: string,
): Edited {
  const heading = `objective ${quoted(title)}${points === "1" ? "" : `, worth ${points}`}`;
  if (!old) {
    const { text, line } = insert(
      play.outline,
      spotForDeclaration(play, "objective"),
      `${heading}:\n    ${passageOf(demand)}`,
    );
    return { text, line: line + 1 };
  }
  if (old.body === old.line) return replace(play.outline, old.line, `${heading}: ${demand}`);
  const edited = replace(play.outline, old.body, demand);
  const isSame = title === old.title && points === old.points;
  return isSame ? edited : { ...edited, text: replace(parse(edited.text), old.line, heading).text };
}
