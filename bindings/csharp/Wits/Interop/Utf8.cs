using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Text;

namespace Wits
{
    /// <summary>Texts to and from the C API.</summary>
    internal static class Utf8
    {
        private const int MostKeptNames = 4096;
        private static readonly ConcurrentDictionary<string, byte[]> Names = new ConcurrentDictionary<string, byte[]>();

        /// <summary>The text's bytes, and a zero.</summary>
        public static byte[] Encode(string text) => Encoding.UTF8.GetBytes(text + "\0");

        /// <summary>The same for a name, which makes garbage only the first time that it is used.</summary>
        public static byte[] Name(string name)
        {
            if (Names.TryGetValue(name ?? throw new ArgumentNullException(nameof(name), "A name or a path is null."), out byte[]? bytes))
            {
                return bytes;
            }
            if (name.Contains('\0'))
            {
                throw new WitsException(ErrorCode.InvalidValue, "a name or a path cannot have a zero in it");
            }
            bytes = Encode(name);
            return Names.Count < MostKeptNames ? Names.GetOrAdd(name, bytes) : bytes;
        }

        public static string Decode(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";
    }
}
