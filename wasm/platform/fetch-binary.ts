// Downloads one of the package's own files.

export async function fetchBinary(location: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(location);
  if (!response.ok) throw new Error(`Could not load ${String(location)}: HTTP ${String(response.status)}`);
  return response.arrayBuffer();
}
