// Asks the server what it has, and mounts the console.

import "./theme.css";
import "./controls/controls.css";
import { createRoot } from "react-dom/client";
import { Console } from "./Console";
import { enter } from "./studio/session";

void enter();
createRoot(document.getElementById("console") as HTMLElement).render(<Console />);
