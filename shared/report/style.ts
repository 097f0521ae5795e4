import { html } from './html';

export const STYLE = html`<style>
  :root {
    color-scheme: light dark;
    --page: #fff;
    --ink: #1d2022;
    --muted: #5a5f63;
    --line: #e2dfd9;
    --soft: #f2f0ec;
    --accent: #0f6b68;
    --series: #0072b2;
    --other: #d55e00;
    --caution: #fbf0d2;
  }
  @media screen and (prefers-color-scheme: dark) {
    :root {
      --page: #16191b;
      --ink: #e9ebec;
      --muted: #a5adb3;
      --line: #343a3f;
      --soft: #262b2f;
      --accent: #5cc8c0;
      --series: #56b4e9;
      --other: #f08a3c;
      --caution: #3b3016;
    }
  }
  body {
    max-width: 58rem;
    margin: 3rem auto;
    padding: 0 1.5rem;
    background: var(--page);
    color: var(--ink);
    font:
      15px/1.55 system-ui,
      'Segoe UI',
      'Noto Sans',
      sans-serif;
    overflow-wrap: break-word;
  }
  h1 {
    margin-bottom: 0;
    font-size: 1.9rem;
  }
  h2 {
    margin-top: 3rem;
    padding-top: 1rem;
    border-top: 2px solid var(--ink);
  }
  h3 {
    margin: 2.25rem 0 0.5rem;
  }
  a {
    color: var(--accent);
  }
  .finding {
    font-size: 1.125rem;
  }
  .caution {
    padding: 0.5rem 0.75rem;
    border-radius: 6px;
    background: var(--caution);
  }
  .muted,
  .notes {
    color: var(--muted);
    font-size: 0.8125rem;
  }
  .notes {
    padding: 0;
    list-style: none;
  }
  .caption {
    margin: 1.5rem 0 0.5rem;
    font-weight: 600;
  }
  h2,
  h3,
  .caption {
    break-after: avoid;
  }
  figure {
    margin: 0;
  }
  figure,
  .unbroken,
  .caution {
    break-inside: avoid;
  }
  .scroller {
    overflow-x: auto;
  }
  table {
    border-collapse: collapse;
    border-block: 2px solid var(--ink);
    font-size: 0.875rem;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 0.2rem 0.6rem;
    text-align: left;
  }
  th {
    border-bottom: 1px solid var(--ink);
    vertical-align: bottom;
  }
  td {
    white-space: nowrap;
  }
  td.text {
    unicode-bidi: plaintext;
  }
  .number {
    text-align: right;
  }
  .group {
    border-top: 1px solid var(--line);
  }
  summary {
    margin-top: 1rem;
    color: var(--accent);
    cursor: pointer;
  }
  pre {
    padding: 0.75rem;
    border-radius: 6px;
    background: var(--soft);
    font-size: 0.8125rem;
    white-space: pre-wrap;
  }
  svg {
    width: 100%;
    max-width: 760px;
    font-size: 12px;
    fill: var(--muted);
  }
  .name {
    fill: var(--ink);
  }
  .grid {
    stroke: var(--line);
  }
  .series {
    fill: var(--series);
    stroke: var(--series);
    stroke-width: 2;
  }
  .other {
    fill: var(--other);
    stroke: var(--other);
  }
  .cloud {
    fill: var(--series);
  }
  @page {
    margin: 18mm;
  }
  @media print {
    body {
      max-width: none;
      margin: 0;
      padding: 0;
      font-size: 10pt;
    }
    section + section {
      break-before: page;
    }
    .finding {
      font-size: 11pt;
    }
    .muted,
    .notes,
    pre {
      font-size: 8pt;
    }
    .caution {
      border: 1px solid var(--muted);
    }
    /* Paper cannot be unfolded. */
    details::details-content {
      content-visibility: visible;
    }
    summary {
      display: none;
    }
    table {
      font-size: 8pt;
    }
    th,
    td {
      padding: 0.1rem 0.25rem;
    }
    .scroller {
      overflow: visible;
    }
  }
</style>`;
