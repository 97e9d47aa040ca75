namespace System
{
    /// UTC, the machine's own zone, and zones with a fixed offset.
    [Serializable]
    public sealed class TimeZoneInfo
    {
        private readonly TimeSpan? fixedOffset;

        private TimeZoneInfo(string id, TimeSpan? fixedOffset)
        {
            Id = id;
            this.fixedOffset = fixedOffset;
        }

        public static TimeZoneInfo Utc { get; } = new TimeZoneInfo("UTC", TimeSpan.Zero);
        public static TimeZoneInfo Local { get; } = new TimeZoneInfo("Local", null);
        public string Id { get; }
        public TimeSpan BaseUtcOffset => StandardOffset(DateTime.UtcNow.Year);

        public static TimeZoneInfo CreateCustomTimeZone(string id, TimeSpan baseUtcOffset, string displayName,
            string standardDisplayName) => new TimeZoneInfo(id ?? throw Error.Null("id"), baseUtcOffset);
        public TimeSpan GetUtcOffset(DateTime dateTime) =>
            fixedOffset ?? (dateTime.Kind == DateTimeKind.Utc
                ? new TimeSpan(DateTime.LocalOffset(dateTime.Ticks))
                : dateTime.UtcOffset);
        public bool IsDaylightSavingTime(DateTime dateTime) => GetUtcOffset(dateTime) > StandardOffset(dateTime.Year);
        public static DateTime ConvertTimeToUtc(DateTime dateTime) => dateTime.ToUniversalTime();
        public static DateTime ConvertTimeToUtc(DateTime dateTime, TimeZoneInfo sourceTimeZone) =>
            DateTime.Clamped(
            dateTime.Ticks - (sourceTimeZone ?? throw Error.Null("sourceTimeZone")).GetUtcOffset(dateTime).Ticks,
            DateTimeKind.Utc);

        public static DateTime ConvertTimeFromUtc(DateTime dateTime, TimeZoneInfo destinationTimeZone)
        {
            TimeSpan offset = (destinationTimeZone
                ?? throw Error.Null("destinationTimeZone")).GetUtcOffset(
                DateTime.SpecifyKind(dateTime, DateTimeKind.Utc));
            return DateTime.Clamped(dateTime.Ticks + offset.Ticks,
                destinationTimeZone == Utc ? DateTimeKind.Utc : destinationTimeZone == Local ? DateTimeKind.Local
                : DateTimeKind.Unspecified);
        }

        public override string ToString() => Id;

        /// Winter is in January or in July, depending on the hemisphere.
        private TimeSpan StandardOffset(int year) =>
            new TimeSpan(
            Math.Min(GetUtcOffset(new DateTime(year, 1, 15)).Ticks, GetUtcOffset(new DateTime(year, 7, 15)).Ticks));
    }
}
