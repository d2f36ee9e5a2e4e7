// Connects to the run, and mounts the console.

import "./theme.css";
import { createRoot } from "react-dom/client";
import { connect } from "./link/link";
import { Stage } from "./stage/Stage";

connect();
createRoot(document.getElementById("console") as HTMLElement).render(<Stage />);
