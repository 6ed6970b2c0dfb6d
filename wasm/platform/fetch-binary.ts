// Downloads the engine's binary.

export async function fetchBinary(location: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(location);
  if (!response.ok)
    throw new Error(`Could not load the engine from ${String(location)}: HTTP ${String(response.status)}`);
  return response.arrayBuffer();
}
