using System.Collections.Generic;
using System.Globalization;
using System.IO;

namespace System.Runtime.Serialization
{
    public interface ISerializable
    {
        void GetObjectData(SerializationInfo info, StreamingContext context);
    }

    public interface IDeserializationCallback
    {
        void OnDeserialization(object sender);
    }

    public interface IObjectReference
    {
        object GetRealObject(StreamingContext context);
    }

    public interface IFormatterConverter
    {
        object Convert(object value, Type type);
    }

    public class FormatterConverter : IFormatterConverter
    {
        public object Convert(object value, Type type) =>
            System.Convert.ChangeType(value ?? throw Error.Null("value"), type, CultureInfo.InvariantCulture);
    }

    [Flags]
    public enum StreamingContextStates
    {
        CrossProcess = 1, CrossMachine = 2, File = 4, Persistence = 8, Remoting = 0x10, Other = 0x20, Clone = 0x40,
        CrossAppDomain = 0x80, All = 0xFF,
    }

    [Serializable]
    public struct StreamingContext
    {
        public StreamingContext(StreamingContextStates state) : this(state, null) { }

        public StreamingContext(StreamingContextStates state, object additional)
        {
            State = state;
            Context = additional;
        }

        public StreamingContextStates State { get; }
        public object Context { get; }
    }

    public sealed class SerializationInfo
    {
        private readonly Dictionary<string, object> values = new Dictionary<string, object>();
        private readonly IFormatterConverter converter;

        public SerializationInfo(Type type, IFormatterConverter converter)
        {
            SetType(type);
            this.converter = converter ?? throw Error.Null("converter");
        }

        public Type ObjectType { get; private set; }
        public string FullTypeName => ObjectType.FullName;
        public string AssemblyName => ObjectType.Assembly.FullName;
        public int MemberCount => values.Count;
        internal IEnumerable<KeyValuePair<string, object>> Entries => values;

        public void SetType(Type type) => ObjectType = type ?? throw Error.Null("type");
        public SerializationInfoEnumerator GetEnumerator() => new SerializationInfoEnumerator(values.GetEnumerator());
        public void AddValue(string name, object value, Type type) => AddValue(name, value);

        public void AddValue(string name, object value)
        {
            if (values.ContainsKey(name ?? throw Error.Null("name")))
                throw new SerializationException("Cannot add the same member twice to a SerializationInfo object.");
            values[name] = value;
        }

        public object GetValue(string name, Type type)
        {
            if (name == null) throw Error.Null("name");
            if (type == null) throw Error.Null("type");
            if (!values.TryGetValue(name, out object value))
                throw new SerializationException("Member '" + name + "' was not found.");
            return value == null || type.IsInstanceOfType(value) ? value : converter.Convert(value, type);
        }

        public string GetString(string name) => (string)GetValue(name, typeof(string));
        public void AddValue(string name, bool value) => AddValue(name, (object)value);
        public bool GetBoolean(string name) => (bool)GetValue(name, typeof(bool));
        public void AddValue(string name, char value) => AddValue(name, (object)value);
        public char GetChar(string name) => (char)GetValue(name, typeof(char));
        public void AddValue(string name, sbyte value) => AddValue(name, (object)value);
        public sbyte GetSByte(string name) => (sbyte)GetValue(name, typeof(sbyte));
        public void AddValue(string name, byte value) => AddValue(name, (object)value);
        public byte GetByte(string name) => (byte)GetValue(name, typeof(byte));
        public void AddValue(string name, short value) => AddValue(name, (object)value);
        public short GetInt16(string name) => (short)GetValue(name, typeof(short));
        public void AddValue(string name, ushort value) => AddValue(name, (object)value);
        public ushort GetUInt16(string name) => (ushort)GetValue(name, typeof(ushort));
        public void AddValue(string name, int value) => AddValue(name, (object)value);
        public int GetInt32(string name) => (int)GetValue(name, typeof(int));
        public void AddValue(string name, uint value) => AddValue(name, (object)value);
        public uint GetUInt32(string name) => (uint)GetValue(name, typeof(uint));
        public void AddValue(string name, long value) => AddValue(name, (object)value);
        public long GetInt64(string name) => (long)GetValue(name, typeof(long));
        public void AddValue(string name, ulong value) => AddValue(name, (object)value);
        public ulong GetUInt64(string name) => (ulong)GetValue(name, typeof(ulong));
        public void AddValue(string name, float value) => AddValue(name, (object)value);
        public float GetSingle(string name) => (float)GetValue(name, typeof(float));
        public void AddValue(string name, double value) => AddValue(name, (object)value);
        public double GetDouble(string name) => (double)GetValue(name, typeof(double));
        public void AddValue(string name, decimal value) => AddValue(name, (object)value);
        public decimal GetDecimal(string name) => (decimal)GetValue(name, typeof(decimal));
        public void AddValue(string name, DateTime value) => AddValue(name, (object)value);
        public DateTime GetDateTime(string name) => (DateTime)GetValue(name, typeof(DateTime));
    }

    public struct SerializationEntry
    {
        public string Name { get; internal set; }
        public object Value { get; internal set; }
        public Type ObjectType => Value?.GetType() ?? typeof(object);
    }

    public sealed class SerializationInfoEnumerator : Collections.IEnumerator
    {
        private readonly IEnumerator<KeyValuePair<string, object>> pairs;

        internal SerializationInfoEnumerator(IEnumerator<KeyValuePair<string, object>> pairs) => this.pairs = pairs;

        public SerializationEntry Current => new SerializationEntry { Name = Name, Value = Value };
        public string Name => pairs.Current.Key;
        public object Value => pairs.Current.Value;
        public Type ObjectType => Current.ObjectType;
        object Collections.IEnumerator.Current => Current;
        public bool MoveNext() => pairs.MoveNext();
        public void Reset() => pairs.Reset();
    }

    public static class FormatterServices
    {
        public static object GetUninitializedObject(Type type)
        {
            Security.Demands.Flag(Security.Permissions.SecurityPermissionFlag.SerializationFormatter);
            RuntimeType.From(type).CheckCreatable();
            return RuntimeType.From(type).Allocate();
        }
    }

    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public sealed class OnSerializingAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public sealed class OnSerializedAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public sealed class OnDeserializingAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public sealed class OnDeserializedAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Field, Inherited = false)]
    public sealed class OptionalFieldAttribute : Attribute
    {
        public int VersionAdded { get; set; } = 1;
    }
}
