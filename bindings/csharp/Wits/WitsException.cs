using System;

namespace Wits
{
    /// <summary>The kind of an error, for a program to act on.</summary>
    public enum ErrorCode
    {
        Ok = 0,

        /// <summary>A number or a description that makes no sense.</summary>
        InvalidValue = 1,

        /// <summary>A null or stale handle, or an unknown name.</summary>
        NotFound = 2,

        /// <summary>A capacity is used up.</summary>
        OverLimit = 3,

        /// <summary>The call is not allowed in a callback, or only in one.</summary>
        WrongTime = 4,

        /// <summary>A file or a save cannot be read.</summary>
        BadData = 5,
    }

    /// <summary>A call was refused, and has changed nothing. The message is wits's own.</summary>
    public sealed class WitsException : Exception
    {
        public WitsException(ErrorCode code, string message)
            : base(message) => Code = code;

        public ErrorCode Code { get; }
    }
}
