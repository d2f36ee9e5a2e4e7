// The connection to the server. It opens itself again when it is lost, and the server then sends everything afresh.

import { type Command, type Message, type Reply, VERSION } from "../generated/protocol";
import { readFrame } from "./frame";
import { change, useRun } from "./run";

const RETRY_MS = 1000;
const NOT_CONNECTED: Reply = { type: "error", message: "the console is not connected to the run", help: null };

const ownToken = new URLSearchParams(location.search).get("token") ?? "";
const waiting = new Map<number, (reply: Reply) => void>();
/** The server forgets these with the connection. */
const standing = new Map<string, Command>();
let socket: WebSocket | null = null;
let lastId = 0;

/** Of one of the protocol's routes, such as `debrief`. */
export function address(route: string, query: Record<string, string> = {}): string {
  return `${location.origin}/api/v${VERSION}/${route}?${new URLSearchParams({ ...query, token: ownToken })}`;
}

/** Of the console, for whoever is given another token. */
export function linkFor(token: string): string {
  return `${location.origin}/?${new URLSearchParams({ token })}`;
}

export function send(command: Command): Promise<Reply> {
  if (command.type === "view" || command.type === "inspect") standing.set(command.type, command);
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve(NOT_CONNECTED);
  const id = ++lastId;
  socket.send(JSON.stringify({ id, command }));
  return new Promise((resolve) => waiting.set(id, resolve));
}

function receive(data: string | ArrayBuffer): void {
  if (typeof data !== "string") {
    useRun.setState({ frame: readFrame(data) });
    return;
  }
  const message: Message = JSON.parse(data);
  if (message.type !== "reply") {
    useRun.setState((run) => change(run, message));
  } else if (message.id !== null) {
    waiting.get(message.id)?.(message.reply);
    waiting.delete(message.id);
  }
}

async function lose(): Promise<void> {
  for (const resolve of waiting.values()) resolve(NOT_CONNECTED);
  waiting.clear();
  useRun.setState({ connection: "lost" });
  // A browser does not say why a WebSocket was refused.
  const answer = await fetch(address("clock")).catch(() => null);
  if (answer?.status === 401) useRun.setState({ connection: "refused" });
  else setTimeout(connect, RETRY_MS);
}

export function connect(): void {
  socket = new WebSocket(address("stream").replace(/^http/, "ws"));
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    for (const command of standing.values()) void send(command);
  };
  socket.onmessage = (event) => receive(event.data);
  socket.onclose = () => void lose();
}
