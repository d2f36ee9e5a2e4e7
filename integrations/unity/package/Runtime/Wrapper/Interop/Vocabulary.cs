#nullable enable

using System;
using System.Collections.Generic;
using System.Text;

namespace Callboard.Interop
{
    /// <summary>
    /// Turns the library's text into strings, and makes each name, kind, quality and action only once.
    /// </summary>
    internal sealed unsafe class Vocabulary
    {
        private readonly Dictionary<ulong, (byte[] Bytes, string Text)> known =
            new Dictionary<ulong, (byte[], string)>();

        public static ReadOnlySpan<byte> Bytes(byte* text)
        {
            var length = 0;
            while (text != null && text[length] != 0)
            {
                length++;
            }
            return new ReadOnlySpan<byte>(text, length);
        }

        /// <summary>For text that is not likely to come again.</summary>
        public static string Copy(byte* text) => text == null ? "" : Encoding.UTF8.GetString(Bytes(text));

        public static string[] Copy(byte** texts, uint count)
        {
            var copy = count == 0 ? Array.Empty<string>() : new string[count];
            for (var i = 0; i < count; i++)
            {
                copy[i] = Copy(texts[i]);
            }
            return copy;
        }

        public string? Optional(byte* text) => text == null ? null : Word(text);

        public string Word(byte* text)
        {
            var bytes = Bytes(text);
            var key = 14695981039346656037; // FNV-1a
            foreach (var own in bytes)
            {
                key = unchecked((key ^ own) * 1099511628211);
            }
            if (!known.TryGetValue(key, out var word) || !bytes.SequenceEqual(word.Bytes))
            {
                known[key] = word = (bytes.ToArray(), Copy(text));
            }
            return word.Text;
        }
    }
}
