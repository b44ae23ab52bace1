import type { ComponentChildren } from "preact";
import { go } from "../app/routes";
import { Icon, type IconName } from "./Icon";

interface Props {
  title: string;
  /** The club night that the way back leads to. */
  event?: string | null;
  children?: ComponentChildren;
}

/** The top of every page but the lobby. */
export function Bar({ title, event, children }: Props) {
  return (
    <header class="bar">
      <Tool
        icon="back"
        label={event ? "Club night" : "Games"}
        onClick={() => (event ? go("club", event) : go("games"))}
      />
      <h1>{title}</h1>
      {children}
    </header>
  );
}

interface ToolProps {
  icon: IconName;
  label: string;
  /** It keeps the focus, which a disabled button would lose. */
  idle?: boolean;
  busy?: boolean;
  alert?: boolean;
  pressed?: boolean;
  onClick(): void;
}

export function Tool({ icon, label, idle, busy, alert, pressed, onClick }: ToolProps) {
  return (
    <button
      type="button"
      class={`tool for-${icon} ${alert ? "alert" : ""}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      aria-disabled={idle}
      aria-busy={busy}
      onClick={() => idle || onClick()}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}
