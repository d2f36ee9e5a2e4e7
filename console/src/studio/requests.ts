// Requests to the routes under `/api/edit/`, kept within the rate that a token is allowed.

export class Refused extends Error {
  constructor(
    message: string,
    readonly help: string | null = null,
    /** Of the response, or 0 if there was none. */
    readonly status = 0,
  ) {
    super(message);
  }
}

/** Anything that was thrown, as something to show. */
export function asRefused(fault: unknown): Refused {
  return fault instanceof Refused ? fault : new Refused(fault instanceof Error ? fault.message : String(fault));
}

/** The server allows 50, of which the desk needs a few. */
const MOST_A_SECOND = 40;
const TOO_OFTEN = 429;
const RETRIES = 4;
const RETRY_MS = 300;

const turnsMs: number[] = [];
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

async function takeTurn(): Promise<void> {
  const nowMs = performance.now();
  const turnMs = turnsMs.length < MOST_A_SECOND ? nowMs : Math.max(nowMs, (turnsMs.shift() ?? 0) + 1000);
  turnsMs.push(turnMs);
  if (turnMs > nowMs) await pause(turnMs - nowMs);
}

async function request(route: string, query: Record<string, string>, init?: RequestInit): Promise<Response> {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  for (let retries = 0; ; retries++) {
    await takeTurn();
    const response = await fetch(`/api/edit/${route}?${new URLSearchParams({ ...query, token })}`, init).catch(() => {
      throw new Refused("Callboard does not answer", "see that it is still running. Your changes are kept here");
    });
    if (response.ok) return response;
    if (response.status !== TOO_OFTEN || retries === RETRIES) {
      const reply = await response.json().catch(() => null);
      throw new Refused(reply?.message ?? `the server answered ${response.status}`, reply?.help, response.status);
    }
    await pause(RETRY_MS);
  }
}

export function get(route: string, query: Record<string, string> = {}): Promise<Response> {
  return request(route, query);
}

export async function post<T>(route: string, body: unknown): Promise<T> {
  const init = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  return (await request(route, {}, init)).json();
}
