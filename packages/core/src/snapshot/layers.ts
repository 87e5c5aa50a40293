// Sorts out what each settings file may supply in this folder, by the table in `settings.ts`.
import { withoutHolds } from '../gate/hold-marks.ts';
import { trustOf } from '../approval/trust.ts';
import { isObject, objectAt, type JsonObject } from '../json.ts';
import { mistypedKey } from './settings-types.ts';
import {
  ALL,
  ALLOWED,
  ENABLED,
  KEY_SUPPLIERS,
  REJECTED,
  settingsPlaces,
  type Layer,
  type SettingKey,
  type SettingsPlace,
  type SettingsRecords,
} from './settings.ts';
import type { Snapshot } from './snapshot.ts';

export type LayerRecords = SettingsRecords & Pick<Snapshot, 'localSettingsAreOwn'>;

/** The settings that apply, weakest first. */
export function layersOf(records: LayerRecords): Layer[] {
  const { trusted } = trustOf(records);
  return settingsPlaces(records).map((place) =>
    layerOf(
      place,
      place.source === 'project' ? trusted : place.source !== 'local' || trusted || records.localSettingsAreOwn,
    ),
  );
}

function layerOf(place: SettingsPlace, isTrusted: boolean): Layer {
  const { source } = place;
  const isMistyped = mistypedKey(place.file) !== undefined;
  const given = settingsAt(place);
  const values: Partial<Record<SettingKey, unknown>> = {};
  const ignored: typeof values = {};
  for (const [key, supplier] of Object.entries(KEY_SUPPLIERS) as [SettingKey, (typeof KEY_SUPPLIERS)[SettingKey]][]) {
    const value = given[key];
    if (value === undefined) continue;
    const maySupply = {
      anyone: true,
      // An allow list also keeps servers out, which a typo elsewhere in its file must not undo.
      trusted: isTrusted && (!isMistyped || key === ALLOWED),
      user: source !== 'project' && source !== 'local' && !isMistyped,
      organization: source === 'managed',
    }[supplier];
    if (maySupply) values[key] = value;
    else if (supplier === 'trusted') [values[key], ignored[key]] = [onlyFalse(value), value];
  }
  if (Object.keys(ignored).length === 0) return { ...place, values };
  return { ...place, values, ignored: { reason: isMistyped ? 'mistyped-file' : 'untrusted-folder', values: ignored } };
}

function settingsAt({ source, file, path }: SettingsPlace): JsonObject {
  const given = objectAt(file.value, path);
  if (file.kind !== 'state') return source === 'local' ? withoutHolds(given) : given;
  // In `.claude.json`, a `false` means nothing.
  return { [ENABLED]: given[ENABLED], [REJECTED]: given[REJECTED], [ALL]: given[ALL] === true || undefined };
}

/** The part of a switch, or of an object of switches, that takes away. */
function onlyFalse(value: unknown): unknown {
  if (isObject(value)) {
    const off = Object.entries(value).filter(([, each]) => each === false);
    return off.length > 0 ? Object.fromEntries(off) : undefined;
  }
  return value === false ? value : undefined;
}
