// Serves a copy of an example with the real program, which `CALLBOARD` names.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Command, Reply } from "../src/generated/protocol";

const ROOT = resolve(import.meta.dirname, "../..");
const PROGRAM = resolve(process.env.CALLBOARD ?? join(ROOT, "target/debug/callboard"));

/** Changes to the copy, by the name of the file. One that it lacks starts empty. */
export type Edits = Record<string, (text: string) => string>;

export interface Served {
  /** The trainer's, with the token. */
  url: string;
  pid: number;
  /** The copy. */
  folder: string;
  /** Posts a command as the trainer, and throws if it is refused. */
  command(command: Command): Promise<Reply>;
  /** Ends the program, and serves the same folder again. */
  again(): Promise<void>;
  close(): Promise<void>;
}

async function start(folder: string, more: string[]) {
  const options = ["--no-open", "--port", "0", "--recordings", join(folder, "recordings"), ...more];
  const child = spawn(PROGRAM, ["serve", ...options], {
    cwd: folder,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let remarks = "";
  child.stderr.on("data", (own) => {
    remarks += own;
  });
  const ended = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  const url = /http:\S+/.exec(String(line))?.[0];
  const stop = async () => {
    child.kill();
    await ended;
  };
  if (url) return { url, pid: child.pid as number, stop };
  await stop();
  throw new Error(`${PROGRAM} gave no address: ${remarks}`);
}

export async function serve(example: string, edits: Edits = {}, options: string[] = []): Promise<Served> {
  const folder = mkdtempSync(join(tmpdir(), "callboard-"));
  cpSync(resolve(ROOT, "examples", example), join(folder, "scenario"), {
    recursive: true,
    filter: (own) => !own.endsWith("recordings"),
  });
  for (const [name, edit] of Object.entries(edits)) {
    const path = join(folder, "scenario", name);
    writeFileSync(path, edit(existsSync(path) ? readFileSync(path, "utf8") : ""));
  }
  const launch = () => start(folder, [join(folder, "scenario"), ...options]);
  let program = await launch();
  return {
    folder: join(folder, "scenario"),
    get url() {
      return program.url;
    },
    get pid() {
      return program.pid;
    },
    async command(command) {
      const { origin, search } = new URL(program.url);
      const answer = await fetch(`${origin}/api/v1/commands${search}`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(command),
      });
      const reply: Reply = await answer.json();
      if (reply.type === "error") throw new Error(`${command.type} was refused: ${reply.message}`);
      return reply;
    },
    async again() {
      await program.stop();
      program = await launch();
    },
    async close() {
      await program.stop();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Serves the start page, which makes its scenarios in an empty folder. */
export async function serveStart(): Promise<Pick<Served, "url" | "folder" | "close">> {
  const folder = mkdtempSync(join(tmpdir(), "callboard-"));
  const { url, stop } = await start(folder, []);
  return { url, folder, close: () => stop().then(() => rmSync(folder, { recursive: true })) };
}

/** The bytes of each file in a scenario's folder, as text. */
export function filesIn(folder: string): Record<string, string> {
  const files = readdirSync(folder, { withFileTypes: true }).filter((own) => own.isFile());
  return Object.fromEntries(files.map(({ name }) => [name, readFileSync(join(folder, name), "utf8")]));
}
