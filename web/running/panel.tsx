// A titled region of a page that runs scripts.
import type { ComponentChildren } from "preact";
import { Card } from "../components/card";
import "./running.css";

interface Props {
  title: string;
  class: string;
  /** A few words beside the title. */
  note?: string;
  children: ComponentChildren;
}

export function Panel({ title, class: className, note, children }: Props) {
  return (
    <Card title={title} aside={note} class={`panel ${className}`} flush>
      {children}
    </Card>
  );
}
