// Connects to the run, and mounts the console.

import "./theme.css";
import "./controls/controls.css";
import { createRoot } from "react-dom/client";
import { Console } from "./Console";
import { connect } from "./link/link";

connect();
createRoot(document.getElementById("console") as HTMLElement).render(<Console />);
