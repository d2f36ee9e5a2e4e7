# Sourced from the repository's root. Installs .NET unless DOTNET_SDK and DOTNET3_SDK name conda prefixes that have it,
# and keeps it off the network.

DOTNET_SDK=$(realpath -m "${DOTNET_SDK:-target/dotnet}")
DOTNET3_SDK=$(realpath -m "${DOTNET3_SDK:-target/dotnet3}")
[ -x "$DOTNET_SDK/lib/dotnet/dotnet" ] || micromamba create -q -y -p "$DOTNET_SDK" -c conda-forge dotnet-sdk=10
# Only this one has the reference assemblies of .NET Standard 2.1, which would otherwise come from NuGet.
[ -d "$DOTNET3_SDK/lib/dotnet/packs" ] || micromamba create -q -y -p "$DOTNET3_SDK" -c conda-forge dotnet-sdk=3.1
[ -d "$DOTNET_SDK/lib/dotnet/packs/NETStandard.Library.Ref" ] || export NetStandardPacks="$DOTNET3_SDK/lib/dotnet/packs"

export DOTNET_ROOT="$DOTNET_SDK/lib/dotnet"
export PATH="$DOTNET_ROOT:$PATH"
export DOTNET_CLI_HOME="$PWD/target/unity/home" NUGET_PACKAGES="$PWD/target/unity/packages"
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SKIP_FIRST_TIME_EXPERIENCE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=true
export DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_LTTNG=0 DOTNET_EnableDiagnostics=0
mkdir -p "$DOTNET_CLI_HOME"
