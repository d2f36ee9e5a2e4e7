// Sends commands, and tells the user what came of them.

import { create } from "zustand";
import type { Command } from "../generated/protocol";
import { send } from "../link/link";

interface Notice {
  id: number;
  isError: boolean;
  message: string;
  help: string | null;
}

const MOST = 3;
const SHOWN_MS = 4000;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));
let lastId = 0;

export function dismiss(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((own) => own.id !== id) }));
}

function post(notice: Omit<Notice, "id">): number {
  const id = ++lastId;
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((own) => own.message !== notice.message), { ...notice, id }].slice(-MOST),
  }));
  return id;
}

export function confirm(message: string): void {
  const id = post({ isError: false, message, help: null });
  setTimeout(() => dismiss(id), SHOWN_MS);
}

/** It stays until it is dismissed, since it may take a while to read. */
export function complain(message: string, help: string | null = null): number {
  return post({ isError: true, message, help });
}

/** Whether the command was carried out. */
export async function act(command: Command, confirmation?: string): Promise<boolean> {
  const reply = await send(command);
  if (reply.type === "error") complain(reply.message, reply.help);
  else if (confirmation) confirm(confirmation);
  return reply.type !== "error";
}
