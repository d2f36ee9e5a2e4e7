// Confirmations and refusals, over the page.

import "./notices.css";
import { CircleAlert, CircleCheck, X } from "lucide-react";
import { capitalised } from "../wording";
import { IconButton } from "./IconButton";
import { dismiss, useNotices } from "./notify";

export function Refusal({ message, help }: { message: string; help: string | null }) {
  return (
    <div className="refusal" role="alert">
      <CircleAlert />
      <div>
        <p>{capitalised(message)}</p>
        {help && <p className="refusal-help">{help}</p>}
      </div>
    </div>
  );
}

export function Notices() {
  const notices = useNotices((own) => own.notices);
  return (
    <div className="notices" aria-live="polite">
      {notices.map(({ id, isError, message, help }) =>
        isError ? (
          <div key={id} className="notice is-error">
            <Refusal message={message} help={help} />
            <IconButton icon={X} label="Dismiss the notice" onClick={() => dismiss(id)} />
          </div>
        ) : (
          <p key={id} className="notice is-done">
            <CircleCheck />
            {capitalised(message)}
          </p>
        ),
      )}
    </div>
  );
}
