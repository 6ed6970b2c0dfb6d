// Myxo that is only shown, as in the manual.

export function MyxoCode({ source }: { source: string }) {
  return <code>{source}</code>;
}
