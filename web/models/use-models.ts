// Gives a component the models that the site has now.
import { useEffect } from "preact/hooks";
import { endpointSetting } from "./endpoint-setting";
import { combine, type Listing, refreshServed, refreshStored, servedListing, storedListing } from "./site-models";

/** Undefined while that is not known. A slow server does not hold back the stored models. */
export function useModels(): Listing | undefined {
  useEffect(() => {
    void refreshStored();
    void refreshServed();
  }, [endpointSetting.value]);
  const [stored, served] = [storedListing.value, servedListing.value];
  if (!stored || (!served && stored.models.length === 0)) return undefined;
  return combine(stored, served ?? { models: [] });
}
