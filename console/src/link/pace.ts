// Keeps dragging and typing within the number of messages that the server allows.

import { useEffect, useState } from "react";
import type { Command, Reply } from "../generated/protocol";
import { send } from "./link";

const GAP_MS = 60;
const TYPING_MS = 150;

/** One call is under way at a time, and of those made meanwhile only the last follows. Each resolves when all have. */
export function latestOnly<T>(work: (value: T) => Promise<unknown>): (value: T) => Promise<void> {
  let next: [T] | null = null;
  let working: Promise<void> | null = null;
  const drain = async () => {
    while (next) {
      const [value] = next;
      next = null;
      await Promise.all([work(value), new Promise((resolve) => setTimeout(resolve, GAP_MS))]);
    }
    working = null;
  };
  return (value) => {
    next = [value];
    working ??= drain();
    return working;
  };
}

/** Asks once the question has stopped changing. Until then, the last answer is given, and marked as stale. */
export function useAnswer(question: Command | null): { reply: Reply | null; isStale: boolean } {
  const asked = question && JSON.stringify(question);
  const [last, setLast] = useState<{ asked: string; reply: Reply } | null>(null);
  useEffect(() => {
    if (!asked) return setLast(null);
    let isWanted = true;
    const timer = setTimeout(async () => {
      const reply = await send(JSON.parse(asked));
      if (isWanted) setLast({ asked, reply });
    }, TYPING_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [asked]);
  return { reply: asked ? (last?.reply ?? null) : null, isStale: last?.asked !== asked };
}
