// Keeps a fault in one part of the page, such as a browser without WebGL, from blanking the rest.

import { Component, type ReactNode } from "react";
import { Refusal } from "./Notices";

export class Fence extends Component<{ what: string; children: ReactNode }, { fault: string | null }> {
  override state: { fault: string | null } = { fault: null };

  static getDerivedStateFromError(fault: unknown) {
    return { fault: String(fault) };
  }

  override componentDidCatch(fault: unknown): void {
    reportError(fault);
  }

  override render(): ReactNode {
    if (this.state.fault === null) return this.props.children;
    return (
      <div className="curtain">
        <Refusal message={`${this.props.what} cannot be shown. The run is not affected.`} help={this.state.fault} />
        <button type="button" onClick={() => this.setState({ fault: null })}>
          Try again
        </button>
      </div>
    );
  }
}
