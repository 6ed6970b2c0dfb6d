// The home page: what Myxo is for, a live example, and the ways in.
import { Blocks } from "../components/blocks";
import { SECTIONS } from "../shell/pages";
import { Demo } from "./demo";
import embedding from "./embedding.md?article";
import "./landing.css";

export default function Landing() {
  return (
    <main class="page landing">
      <header class="hero">
        <h1>
          Let a model write code. <mark>Run it without trusting it.</mark>
        </h1>
        <div class="column">
          <p class="pitch">
            Myxo is a small language whose scripts can do only what you allow. Every call passes a fence, with budgets
            that you set, and goes into a ledger.
          </p>
          <p class="row">
            <a class="button primary" href="#/tour">
              Take the 15-minute tour
            </a>
            <a class="button" href="#/playground">
              Playground
            </a>
          </p>
        </div>
      </header>
      <Demo />
      <section class="column">
        <h2>All of it runs in your browser</h2>
        <ul class="link-cards">
          {SECTIONS.map(({ name, title, summary }) => (
            <li key={name}>
              <a href={`#/${name}`}>{title}</a>
              <p>{summary}</p>
            </li>
          ))}
        </ul>
      </section>
      <section class="article">
        <h2>{embedding[0].heading}</h2>
        <Blocks blocks={embedding[0].blocks} />
      </section>
    </main>
  );
}
