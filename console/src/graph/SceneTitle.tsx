import { Flag, GitFork, GitMerge } from "lucide-react";
import { capitalised } from "../wording";

/** A scene's name, with the marks of its shape. */
export function SceneTitle({ name, shape, isCheckpoint }: { name: string; shape: string; isCheckpoint: boolean }) {
  return (
    <>
      {capitalised(name)}
      {shape === "fork" && <GitFork className="graph-fork" />}
      {shape === "join" && <GitMerge />}
      {isCheckpoint && <Flag />}
    </>
  );
}
