// Calls a function by reflection. protocol.rs describes the protocol.
global using System.Collections;
global using System.Collections.Concurrent;
global using System.Numerics;
global using System.Text;
global using System.Text.RegularExpressions;

namespace Rj
{
    // Inside the namespace, these win over any type of the same name that the solution has.
    using System;
    using System.Collections.Generic;
    using System.Diagnostics;
    using System.IO;
    using System.Reflection;
    using System.Text.Json;
    using Microsoft.Win32.SafeHandles;

    static class Driver
    {
        const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;
        static readonly StreamWriter Replies = new(Open(4, FileAccess.Write));
        static readonly Stopwatch Clock = new();
        static string[] flags;

        static FileStream Open(int descriptor, FileAccess access) => new(new SafeFileHandle((IntPtr)descriptor, false), access, 0);

        public static string Flag(string name) => flags.FirstOrDefault(flag => flag.StartsWith(name))?[name.Length..];

        public static void Say(string line)
        {
            Replies.Write(line + "\n");
            Replies.Flush();
        }

        static int Main(string[] args)
        {
            flags = args;
            var requests = new StreamReader(Open(3, FileAccess.Read));
            Say("ready 1\npause");
            try
            {
                for (string line; (line = requests.ReadLine()) != null;)
                {
                    var fields = line.Split('\t');
                    var names = fields[1].Split('.');
                    var calls = JsonDocument.Parse(fields[3], new JsonDocumentOptions { MaxDepth = 200 }).RootElement.EnumerateArray();
                    Clock.Reset();
                    var results = string.Join(",", calls.Select(call => Flag("--class") != null ? CallMethods(names[0], call) : CallFunction(names[^1], call)));
                    Console.Out.Flush();
                    Say($"{Clock.Elapsed.Ticks * 100} [{results}]");
                }
                return 0;
            }
            catch (Exception fault) when (fault is TargetInvocationException or FormatException or MissingMemberException)
            {
                Console.Error.WriteLine(fault is TargetInvocationException ? fault.InnerException : fault.Message);
                return 1;
            }
        }

        static IEnumerable<Type> Classes() => typeof(Driver).Assembly.GetTypes().Where(type => type.Namespace != "Rj");

        // The site's examples write a method with a small first letter.
        static MethodBase Choose(IEnumerable<MethodBase> all, string name, JsonElement call) =>
            all.Where(own => own.Name.Equals(name, StringComparison.OrdinalIgnoreCase) && own.GetParameters().Length >= call.GetArrayLength())
                .Where(own => own.GetParameters().Count(parameter => !parameter.IsOptional) <= call.GetArrayLength())
                .OrderByDescending(own => (own.Name == name, own.DeclaringType.Name == "Solution", own.IsPublic, HasChosenNames(own)))
                .FirstOrDefault() ?? throw new MissingMethodException($"there is no `{name}` that takes {call.GetArrayLength()} arguments");

        static bool HasChosenNames(MethodBase own) => string.Join(",", own.GetParameters().Select(parameter => parameter.Name)) == Flag("--names=");

        static object[] Arguments(MethodBase callee, JsonElement call) =>
            callee.GetParameters().Select((own, at) => at < call.GetArrayLength() ? Values.Read(call[at], own.ParameterType) : own.DefaultValue).ToArray();

        static object Timed(Func<object> call)
        {
            Say("resume");
            Clock.Start();
            var result = call();
            Clock.Stop();
            Say("pause");
            return result;
        }

        static string CallFunction(string name, JsonElement call)
        {
            var method = Choose(Classes().SelectMany(type => type.GetMethods(Any)), name, call);
            var arguments = Arguments(method, call);
            var result = Timed(() => method.Invoke(method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true), arguments));
            return Values.Written(Flag("--back") != null ? new[] { result, arguments[0] } : result);
        }

        // Each result is written at once, since a later call may change it.
        static string CallMethods(string name, JsonElement sequence)
        {
            var type = Classes().FirstOrDefault(own => own.Name == name) ?? throw new MissingMemberException($"there is no class `{name}`");
            var steps = sequence.EnumerateArray().ToArray();
            var results = new List<string> { "null" };
            Say("resume");
            var constructor = (ConstructorInfo)Choose(type.GetConstructors(Any), ".ctor", steps[1]);
            var instance = constructor.Invoke(Arguments(constructor, steps[1]));
            for (int at = 2; at < steps.Length; at += 2)
            {
                var method = Choose(type.GetMethods(Any), steps[at].GetString(), steps[at + 1]);
                var arguments = Arguments(method, steps[at + 1]);
                Clock.Start();
                var result = method.Invoke(instance, arguments);
                Clock.Stop();
                results.Add(Values.Written(result));
            }
            return $"[{string.Join(",", results)}]";
        }
    }
}
