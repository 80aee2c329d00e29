using System;
using System.Runtime.InteropServices;

namespace Wits
{
    internal static class Spans
    {
        /// <summary>
        /// What to pin, which is a null reference for an empty span. `fixed` on the span itself calls a method that
        /// Debian's Mono cannot find.
        /// </summary>
        public static ref T First<T>(ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span.IsEmpty ? default : span);
    }
}
