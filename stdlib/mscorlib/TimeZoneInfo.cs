using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.IO;

namespace System
{
    /// The zones of the system's database, by names such as "Europe/Paris", and zones with a fixed offset.
    [Serializable]
    public sealed class TimeZoneInfo : IEquatable<TimeZoneInfo>
    {
        private const string LocalId = "Local";

        private readonly TimeSpan? fixedOffset;
        private readonly string displayName, standardName;
        [NonSerialized] private NativeZone rules;

        private TimeZoneInfo(string id) => Id = id;

        private TimeZoneInfo(string id, TimeSpan offset, string displayName, string standardName) : this(id)
        {
            fixedOffset = offset;
            this.displayName = displayName;
            this.standardName = standardName;
        }

        public static TimeZoneInfo Utc { get; } = new TimeZoneInfo("UTC", TimeSpan.Zero, "UTC", "UTC");
        public static TimeZoneInfo Local { get; } = new TimeZoneInfo(LocalId);

        public string Id { get; }
        public TimeSpan BaseUtcOffset => fixedOffset ?? new TimeSpan(Season(false).Offset);
        public bool SupportsDaylightSavingTime => fixedOffset == null && Season(true).IsDaylight;
        public string StandardName => fixedOffset == null ? Season(false).Name : standardName ?? "";
        public string DaylightName => fixedOffset == null ? Season(true).Name : StandardName;
        public string DisplayName =>
            displayName ?? "(UTC" + (BaseUtcOffset.Ticks < 0 ? "-" : "+") + BaseUtcOffset.ToString(@"hh\:mm") + ") "
                + Id;

        private NativeZone Rules => rules ?? (rules = Id == LocalId ? NativeZone.Local : NativeZone.Find(Id));

        public static TimeZoneInfo CreateCustomTimeZone(string id, TimeSpan baseUtcOffset, string displayName,
            string standardDisplayName) =>
            new TimeZoneInfo(id ?? throw Error.Null("id"), baseUtcOffset, displayName ?? "", standardDisplayName);

        public static TimeZoneInfo FindSystemTimeZoneById(string id)
        {
            if ((id ?? throw Error.Null("id")) == Utc.Id || id == LocalId) return id == LocalId ? Local : Utc;
            var zone = new TimeZoneInfo(id);
            return id.Length > 0 && zone.Rules != null ? zone
                : throw new TimeZoneNotFoundException("The time zone ID '" + id
                    + "' was not found on the local computer.");
        }

        public static ReadOnlyCollection<TimeZoneInfo> GetSystemTimeZones()
        {
            const string Table = "/usr/share/zoneinfo/zone.tab";
            var zones = new List<TimeZoneInfo> { Utc };
            foreach (string line in File.Exists(Table) ? File.ReadAllLines(Table) : new string[0])
                if (line.First != '#') zones.Add(new TimeZoneInfo(line.Split('\t')[2]));
            zones.RemoveAll(zone => zone != Utc && zone.Rules == null);
            zones.Sort((a, b) => a.BaseUtcOffset != b.BaseUtcOffset ? a.BaseUtcOffset.CompareTo(b.BaseUtcOffset)
                : a.Id.CompareTo(b.Id));
            return zones.AsReadOnly();
        }

        public TimeSpan GetUtcOffset(DateTimeOffset dateTimeOffset) => GetUtcOffset(dateTimeOffset.UtcDateTime);
        public TimeSpan GetUtcOffset(DateTime dateTime) =>
            fixedOffset ?? new TimeSpan(dateTime.Kind == DateTimeKind.Unspecified
                ? Rules.OffsetOfClock(dateTime.Ticks, out int occurrences)
                : Rules.At(dateTime.ToUniversalTime().Ticks).Offset);

        public bool IsDaylightSavingTime(DateTimeOffset dateTimeOffset) =>
            IsDaylightSavingTime(dateTimeOffset.UtcDateTime);
        public bool IsDaylightSavingTime(DateTime dateTime) =>
            fixedOffset == null && !IsInvalidTime(dateTime) && Rules.At(Moment(dateTime).Ticks).IsDaylight;
        public bool IsInvalidTime(DateTime dateTime) => Occurrences(dateTime) == 0;
        public bool IsAmbiguousTime(DateTime dateTime) => Occurrences(dateTime) == 2;
        public bool IsAmbiguousTime(DateTimeOffset dateTimeOffset) => IsAmbiguousTime(dateTimeOffset.UtcDateTime);

        public static DateTime ConvertTimeToUtc(DateTime dateTime) =>
            dateTime.Kind == DateTimeKind.Utc ? dateTime : ConvertTimeToUtc(dateTime, Local);
        public static DateTime ConvertTimeToUtc(DateTime dateTime, TimeZoneInfo sourceTimeZone) =>
            ConvertTime(dateTime, sourceTimeZone, Utc);
        public static DateTime ConvertTimeFromUtc(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
            ConvertTime(dateTime, Utc, destinationTimeZone);
        public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
            ConvertTime(dateTime, dateTime.Kind == DateTimeKind.Utc ? Utc : Local, destinationTimeZone);
        public static DateTimeOffset ConvertTime(DateTimeOffset dateTimeOffset, TimeZoneInfo destinationTimeZone) =>
            dateTimeOffset.ToOffset((destinationTimeZone ?? throw Error.Null("destinationTimeZone"))
                .GetUtcOffset(dateTimeOffset));
        public static DateTime ConvertTimeBySystemTimeZoneId(DateTime dateTime, string destinationTimeZoneId) =>
            ConvertTime(dateTime, FindSystemTimeZoneById(destinationTimeZoneId));
        public static DateTimeOffset ConvertTimeBySystemTimeZoneId(DateTimeOffset dateTimeOffset,
            string destinationTimeZoneId) =>
            ConvertTime(dateTimeOffset, FindSystemTimeZoneById(destinationTimeZoneId));
        public static DateTime ConvertTimeBySystemTimeZoneId(DateTime dateTime, string sourceTimeZoneId,
            string destinationTimeZoneId) =>
            ConvertTime(dateTime, FindSystemTimeZoneById(sourceTimeZoneId),
                FindSystemTimeZoneById(destinationTimeZoneId));

        public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo sourceTimeZone,
            TimeZoneInfo destinationTimeZone)
        {
            if (sourceTimeZone == null) throw Error.Null("sourceTimeZone");
            if (destinationTimeZone == null) throw Error.Null("destinationTimeZone");
            if (dateTime.Kind != DateTimeKind.Unspecified && dateTime.Kind != sourceTimeZone.Kind)
                throw Error.Argument("The Kind of the DateTime does not agree with the source time zone.",
                    "sourceTimeZone");
            if (sourceTimeZone.IsInvalidTime(dateTime))
                throw Error.Argument("The supplied DateTime represents an invalid time.", "dateTime");
            return destinationTimeZone.Clock(sourceTimeZone.Moment(dateTime));
        }

        public bool Equals(TimeZoneInfo other) => Id == other?.Id && fixedOffset == other.fixedOffset;
        public override bool Equals(object obj) => Equals(obj as TimeZoneInfo);
        public override int GetHashCode() => Id.GetHashCode();
        public override string ToString() => DisplayName;

        private DateTimeKind Kind =>
            this == Utc ? DateTimeKind.Utc : this == Local ? DateTimeKind.Local : DateTimeKind.Unspecified;

        /// A time of no kind is a reading of this zone's clock.
        private DateTime Moment(DateTime time) =>
            time.Kind != DateTimeKind.Unspecified ? time.ToUniversalTime()
            : DateTime.Clamped(time.Ticks - GetUtcOffset(time).Ticks, DateTimeKind.Utc);

        private DateTime Clock(DateTime utc) =>
            this == Local ? utc.ToLocalTime() : DateTime.Clamped(utc.Ticks + GetUtcOffset(utc).Ticks, Kind);

        private int Occurrences(DateTime time)
        {
            int occurrences = 1;
            if (fixedOffset == null)
                Rules.OffsetOfClock((time.Kind == DateTimeKind.Unspecified || time.Kind == Kind ? time
                    : Clock(Moment(time))).Ticks, out occurrences);
            return occurrences;
        }

        /// Summer is in January or in July, depending on the hemisphere.
        private NativeZone.Period Season(bool summer)
        {
            int year = DateTime.UtcNow.Year;
            NativeZone.Period january = Rules.At(new DateTime(year, 1, 15).Ticks);
            return january.IsDaylight == summer ? january : Rules.At(new DateTime(year, 7, 15).Ticks);
        }
    }

    [Serializable]
    public class TimeZoneNotFoundException : Exception
    {
        public TimeZoneNotFoundException() { }
        public TimeZoneNotFoundException(string message) : base(message) { }
        public TimeZoneNotFoundException(string message, Exception innerException) : base(message, innerException) { }
    }

    [Serializable]
    public abstract class TimeZone
    {
        public static TimeZone CurrentTimeZone => new Current();
        public abstract string StandardName { get; }
        public abstract string DaylightName { get; }
        public abstract TimeSpan GetUtcOffset(DateTime time);
        public virtual bool IsDaylightSavingTime(DateTime time) => time.IsDaylightSavingTime();
        public virtual DateTime ToLocalTime(DateTime time) => time.ToLocalTime();
        public virtual DateTime ToUniversalTime(DateTime time) => time.ToUniversalTime();

        private sealed class Current : TimeZone
        {
            public override string StandardName => TimeZoneInfo.Local.StandardName;
            public override string DaylightName => TimeZoneInfo.Local.DaylightName;
            public override TimeSpan GetUtcOffset(DateTime time) => time.UtcOffset;
        }
    }
}
