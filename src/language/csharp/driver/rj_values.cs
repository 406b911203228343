// From JSON to a parameter's type, and from a result to JSON.
namespace Rj
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Numerics;
    using System.Text.Json;

    static class Values
    {
        public static object Read(JsonElement json, Type type)
        {
            if (json.ValueKind == JsonValueKind.Null && (!type.IsValueType || Nullable.GetUnderlyingType(type) != null))
                return null;
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (Nodes.IsNode(type))
                return Nodes.Read(json, type);
            var element = type.IsArray ? type.GetElementType() : type.GenericTypeArguments.FirstOrDefault();
            var isList = element != null && type.IsAssignableFrom(typeof(List<>).MakeGenericType(element));
            if (!(type.IsArray || isList || type.IsPrimitive || type == typeof(string) || type == typeof(decimal) || type == typeof(BigInteger)))
            {
                Driver.Say("cannot " + type.Name);
                Environment.Exit(0);
            }
            try
            {
                return element != null ? ReadList(json, type, element) : ReadScalar(json, type);
            }
            catch (Exception misfit) when (misfit is InvalidOperationException or OverflowException or FormatException or IndexOutOfRangeException)
            {
                throw new FormatException($"the case does not fit the parameters of the function: it takes {type.Name} where the case has {json.ValueKind}");
            }
        }

        static object ReadList(JsonElement json, Type type, Type element)
        {
            var rows = json.EnumerateArray().ToArray();
            if (type.IsArray && type.GetArrayRank() == 2)
            {
                var grid = Array.CreateInstance(element, rows.Length, rows.Length == 0 ? 0 : rows.Max(row => row.GetArrayLength()));
                for (int row = 0; row < rows.Length; row++)
                    for (int column = 0; column < grid.GetLength(1); column++)
                        grid.SetValue(Read(rows[row][column], element), row, column);
                return grid;
            }
            var items = Array.CreateInstance(element, rows.Length);
            for (int at = 0; at < rows.Length; at++)
                items.SetValue(Read(rows[at], element), at);
            return type.IsArray ? items : Activator.CreateInstance(typeof(List<>).MakeGenericType(element), new object[] { items });
        }

        static object ReadScalar(JsonElement json, Type type)
        {
            if (type == typeof(string) || type == typeof(char))
                return Convert.ChangeType(json.GetString(), type);
            if (type == typeof(bool))
                return json.GetBoolean();
            var text = json.GetRawText();
            text = text.EndsWith(".0") ? text[..^2] : text;
            return type == typeof(BigInteger) ? BigInteger.Parse(text) : Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
        }

        public static string Written(object value) => value switch
        {
            null => "null",
            bool truth => truth ? "true" : "false",
            string or char => JsonSerializer.Serialize(value.ToString()),
            // With an exponent, a whole double stays a double.
            double or float or decimal => Convert.ToString(value, CultureInfo.InvariantCulture) is var text && text.All(c => c == '-' || char.IsDigit(c)) ? text + "e0" : Convert.ToString(value, CultureInfo.InvariantCulture),
            Array { Rank: 2 } grid => Written(Enumerable.Range(0, grid.GetLength(0)).Select(row => Enumerable.Range(0, grid.GetLength(1)).Select(column => grid.GetValue(row, column)))),
            IEnumerable items => $"[{string.Join(",", items.Cast<object>().Select(Written))}]",
            _ when Nodes.IsNode(value.GetType()) => Nodes.Written(value),
            _ when value is BigInteger || value.GetType().IsPrimitive => value.ToString(),
            _ => Written(value.ToString()),
        };
    }
}
