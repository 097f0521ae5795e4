// FFmpeg made the tones, each with "Birch" as its title and comment.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseBuffer } from 'music-metadata';
import { expect, test } from 'vitest';
import { playableType } from '../../../../electron/operations/import/media/playable';
import { untagged } from '../../../../electron/operations/import/media/untagged';
import { scratchFolder } from '../../../support/cli';
import { writePng } from '../../../support/media';

const TONES = readdirSync('test/cases/tagged-audio').map((name) => `test/cases/tagged-audio/${name}`);
const picture = join(scratchFolder(), 'grey.png');
writePng(picture);

test.each([...TONES, 'test/support/clip.webm', picture])('a file that lacks its end is refused: %#', async (path) => {
  const whole = readFileSync(path);
  await playableType(path, whole);
  await expect(playableType(path, whole.subarray(0, 0.7 * whole.length))).rejects.toThrow('cut short');
});

test.each(TONES)('%s loses its tags and keeps its length', async (path) => {
  const given = readFileSync(path);
  const type = await playableType(path, given);
  const bare = untagged(type, given);
  const [before, after] = await Promise.all([given, bare].map((bytes) => parseBuffer(bytes, type, { duration: true })));
  // In WebM a text of zeros is an empty one (RFC 8794, section 13).
  const none = type === 'video/webm' ? '' : undefined;
  expect([before.common.title, after.common.title, bare.includes('Birch')]).toEqual(['Birch', none, false]);
  expect([await playableType(path, bare), after.format.duration]).toEqual([type, before.format.duration]);
});
