import "./page.css";
import type { ComponentChildren } from "preact";
import { useTitle } from "../app/routes";
import { Bar } from "./Bar";

interface Props {
  title: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** A page that is no table: it scrolls, and has its parts on panels. */
export function Page({ title, tools, children }: Props) {
  useTitle(title);
  return (
    <main class="page">
      <Bar title={title}>{tools}</Bar>
      {children}
    </main>
  );
}

export function Panel(props: { title?: string; class?: string; children: ComponentChildren }) {
  return (
    <section class={`panel ${props.class ?? ""}`} aria-label={props.title}>
      {props.title && <h2>{props.title}</h2>}
      {props.children}
    </section>
  );
}

/** Numbers, each over its label. */
export function Figures({ figures }: { figures: [label: string, value: ComponentChildren][] }) {
  return (
    <dl class="figures">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
