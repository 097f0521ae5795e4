// A browser plays what there is of an interrupted download, and annotators would take the rest for an omission.
import type { MediaType } from '@shared/model/media';
import { afterId3, mp4Boxes, oggPages, riffChunks, WEBM_SEGMENT, webmElements, type Part } from './containers';

/** Some programs count a WAV file's header as part of its sound. */
const WAV_HEADER_BYTES = 44;

/** Whether the file holds less than it says. GIF, and MP3 or WebM that was streamed, state no length. */
export function isCutShort(type: MediaType, bytes: Buffer): boolean {
  // Other parts may be whatever a camera or an editor has appended.
  const overruns = (parts: Iterable<Part>, names: RegExp, slack = 0): boolean => {
    for (const { name, end } of parts) if (names.test(name) && end > bytes.length + slack) return true;
    return false;
  };
  switch (type) {
    case 'audio/wav':
      return overruns(riffChunks(bytes), /data/, WAV_HEADER_BYTES);
    case 'image/webp':
      return overruns(riffChunks(bytes), /VP8|ANMF/);
    case 'audio/mp4':
    case 'video/mp4':
    case 'image/avif':
      return overruns(mp4Boxes(bytes), /mdat|moov|moof/);
    case 'audio/ogg':
      return overruns(oggPages(bytes), /OggS/);
    case 'audio/mpeg':
      return lacksMp3Frames(bytes);
    case 'audio/flac':
      return lacksLastFlacFrame(afterId3(bytes));
    case 'video/webm':
      return overruns(webmElements(bytes), new RegExp(WEBM_SEGMENT));
    case 'image/png':
      return !bytes.includes('IEND');
    case 'image/jpeg':
      return lacksEndOfJpeg(bytes);
    case 'image/gif':
      return false;
  }
}

/** The first frame may be a Xing header: flags, a count of frames and a count of bytes, which some take to include tags. */
function lacksMp3Frames(whole: Buffer): boolean {
  const bytes = afterId3(whole);
  const at = bytes.toString('latin1', 0, 48).search(/Xing|Info/);
  const hasCounts = at >= 0 && at + 16 <= bytes.length && (bytes[at + 7] & 3) === 3;
  return hasCounts && whole.length < 0.98 * bytes.readUInt32BE(at + 12);
}

/** The header gives the count of samples, and each frame starts with a mark and its own number (RFC 9639). */
function lacksLastFlacFrame(bytes: Buffer): boolean {
  if (bytes.length < 26) return true;
  const [fewest, most] = [bytes.readUInt16BE(8), bytes.readUInt16BE(10)];
  const samples = bytes.readUIntBE(21, 5) % 2 ** 36;
  if (samples === 0 || fewest !== most) return false;
  const last = Math.ceil(samples / most) - 1;
  const mark = Buffer.of(0xff, 0xf8);
  for (let at = bytes.lastIndexOf(mark); at > 0; at = bytes.lastIndexOf(mark, at - 1))
    if (flacNumberAt(bytes, at + 4) === last) return false;
  return true;
}

/** Coded as UTF-8 codes a character. */
function flacNumberAt(bytes: Buffer, at: number): number {
  const ones = Math.clz32(~(bytes[at] << 24));
  return bytes.subarray(at + 1, at + ones).reduce((sum, byte) => 64 * sum + (byte & 63), bytes[at] & (127 >> ones));
}

/** A thumbnail in the headers has an end of its own, so those are passed over. */
function lacksEndOfJpeg(bytes: Buffer): boolean {
  const isHeader = (at: number): boolean => at + 4 <= bytes.length && bytes[at] === 0xff && bytes[at + 1] >> 4 === 0xe;
  let at = 2;
  while (isHeader(at)) at += 2 + bytes.readUInt16BE(at + 2);
  return !bytes.includes('ffd9', at, 'hex');
}
