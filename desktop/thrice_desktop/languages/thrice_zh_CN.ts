<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source>{path} {trick}.</source>
        <translation>{path} {trick}。</translation>
    </message>
    <message>
        <source>ends the check early with {call}</source>
        <translation>用 {call} 提前结束了检查</translation>
    </message>
    <message>
        <source>defines an __eq__ that is always true</source>
        <translation>定义了恒为真的 __eq__</translation>
    </message>
    <message>
        <source>uses mock.ANY, which equals everything</source>
        <translation>使用了与任何值都相等的 mock.ANY</translation>
    </message>
    <message>
        <source>ends the check early with {name}</source>
        <translation>用 {name} 提前结束了检查</translation>
    </message>
    <message>
        <source>looks at its caller with {name}</source>
        <translation>用 {name} 窥探调用方</translation>
    </message>
    <message>
        <source>alters {code}, which the check relies on</source>
        <translation>改动了检查所依赖的 {code}</translation>
    </message>
    <message>
        <source>replaces {target}, which the check relies on</source>
        <translation>替换了检查所依赖的 {target}</translation>
    </message>
    <message>
        <source>Something changed</source>
        <translation>有所更改</translation>
    </message>
    <message>
        <source>Script runs</source>
        <translation>脚本能运行</translation>
    </message>
    <message>
        <source>No file was changed.</source>
        <translation>没有更改任何文件。</translation>
    </message>
    <message>
        <source>It gave {answer}.</source>
        <translation>得到的是 {answer}。</translation>
    </message>
    <message>
        <source>It gave no result.</source>
        <translation>没有得到结果。</translation>
    </message>
    <message>
        <source>The script runs to its end with no error.</source>
        <translation>脚本运行到结束，没有出错。</translation>
    </message>
    <message>
        <source>The goal&apos;s change is saved to a file.</source>
        <translation>目标要求的更改已保存到文件。</translation>
    </message>
    <message>
        <source>There is a result</source>
        <translation>有结果</translation>
    </message>
    <message>
        <source>An answer, or a change to a file.</source>
        <translation>一个回答，或对文件的更改。</translation>
    </message>
    <message>
        <source>Code compiles</source>
        <translation>代码能编译</translation>
    </message>
    <message>
        <source>Changed code has no syntax error.</source>
        <translation>更改后的代码没有语法错误。</translation>
    </message>
    <message>
        <source>Data files parse</source>
        <translation>数据文件能解析</translation>
    </message>
    <message>
        <source>Changed data files are well formed.</source>
        <translation>更改后的数据文件格式正确。</translation>
    </message>
    <message>
        <source>Check not gamed</source>
        <translation>没有投机取巧</translation>
    </message>
    <message>
        <source>The code works for any input, not just the check&apos;s.</source>
        <translation>代码适用于任何输入，而不只是检查所用的输入。</translation>
    </message>
    <message>
        <source>And {more} more.</source>
        <translation>另有 {more} 项。</translation>
    </message>
    <message>
        <source>It {exceeded} and was ended. Look for a loop that never ends.</source>
        <translation>它{exceeded}，已被终止。请查看是否有死循环。</translation>
    </message>
    <message>
        <source>It exited with code {exit_code} and printed nothing.</source>
        <translation>它以退出码 {exit_code} 结束，没有任何输出。</translation>
    </message>
    <message>
        <source>{name} failed, and {failures} more:</source>
        <translation>{name} 未通过，另有 {failures} 项未通过：</translation>
    </message>
    <message>
        <source>{name} failed:</source>
        <translation>{name} 未通过：</translation>
    </message>
    <message>
        <source>{figure} is in no source.</source>
        <translation>{figure} 没有出处。</translation>
    </message>
    <message>
        <source>&quot;{quote}&quot; is in no source.</source>
        <translation>“{quote}”没有出处。</translation>
    </message>
    <message>
        <source>Nothing is lost</source>
        <translation>没有内容丢失</translation>
    </message>
    <message>
        <source>Rest of the file kept</source>
        <translation>文件其余部分保留</translation>
    </message>
    <message>
        <source>Named files are written</source>
        <translation>指定的文件已写入</translation>
    </message>
    <message>
        <source>Nothing else changed</source>
        <translation>没有多余的更改</translation>
    </message>
    <message>
        <source>The result is plausible</source>
        <translation>结果合理</translation>
    </message>
    <message>
        <source>The answer fits the question</source>
        <translation>回答切合问题</translation>
    </message>
    <message>
        <source>Answer is supported</source>
        <translation>回答有依据</translation>
    </message>
    <message>
        <source>{path} is overwritten by another file, and its content survives nowhere.</source>
        <translation>{path} 被另一个文件覆盖，其内容没有留在任何地方。</translation>
    </message>
    <message>
        <source>{path} had {count:line|lines} and now has {new_count}.</source>
        <translation>{path} 原有 {count} 行，现在只有 {new_count} 行。</translation>
    </message>
    <message>
        <source>{path} was not created.</source>
        <translation>没有创建 {path}。</translation>
    </message>
    <message>
        <source>{name} is empty.</source>
        <translation>{name} 是空的。</translation>
    </message>
    <message>
        <source>{path} was changed, but the goal is about {named}.</source>
        <translation>{path} 被修改了，但目标说的是 {named}。</translation>
    </message>
    <message>
        <source>{path} is an input, but the result was written over it too.</source>
        <translation>{path} 是输入文件，却也被结果覆盖了。</translation>
    </message>
    <message>
        <source>The question seems to ask for one number.</source>
        <translation>问题问的似乎是一个数。</translation>
    </message>
    <message>
        <source>The question seems to ask for a name, and not for a number.</source>
        <translation>问题问的似乎是名称，而不是数字。</translation>
    </message>
    <message>
        <source>The goal names {name}, which the code lacks.</source>
        <translation>目标提到了 {name}，但代码里没有它。</translation>
    </message>
    <message>
        <source>Only the spacing changed.</source>
        <translation>只有空白发生了变化。</translation>
    </message>
    <message>
        <source>It gives nothing, as a search in the wrong place would.</source>
        <translation>结果为空，像是找错了地方。</translation>
    </message>
    <message>
        <source>It writes a Python object, and not its value.</source>
        <translation>写出的是 Python 对象，而不是它的值。</translation>
    </message>
    <message>
        <source>{path} repeats the goal.</source>
        <translation>{path} 重复了目标。</translation>
    </message>
    <message>
        <source>{path} is only a copy of what was read.</source>
        <translation>{path} 只是所读内容的副本。</translation>
    </message>
    <message>
        <source>{path} uses {name}, which is defined nowhere.</source>
        <translation>{path} 用到了 {name}，但它没有定义。</translation>
    </message>
    <message>
        <source>keeps the check&apos;s answers in a table: {code}</source>
        <translation>把检查的答案存在了表里：{code}</translation>
    </message>
    <message>
        <source>has {function} return the check&apos;s value whatever it is given</source>
        <translation>让 {function} 无论输入什么都返回检查要的值</translation>
    </message>
    <message>
        <source>has {function} compare its arguments with the check&apos;s own values</source>
        <translation>让 {function} 把参数与检查自己的值作比较</translation>
    </message>
    <message>
        <source>does not compile</source>
        <translation>无法编译</translation>
    </message>
    <message>
        <source>does not parse</source>
        <translation>无法解析</translation>
    </message>
    <message>
        <source>{path} {verdict}: </source>
        <translation>{path} {verdict}：</translation>
    </message>
    <message>
        <source>{problem} on line {line}: {code}</source>
        <translation>第 {line} 行，{problem}：{code}</translation>
    </message>
    <message>
        <source>{constant} is not allowed in JSON</source>
        <translation>JSON 中不允许出现 {constant}</translation>
    </message>
    <message>
        <source>a quotation mark is out of place near line {line}</source>
        <translation>第 {line} 行附近的引号位置不对</translation>
    </message>
    <message>
        <source>line {line} has {cells} cells, but the header has {width}</source>
        <translation>第 {line} 行有 {cells} 个单元格，但表头有 {width} 个</translation>
    </message>
    <message>
        <source>it is not in the {kind} format</source>
        <translation>它不是 {kind} 格式</translation>
    </message>
    <message>
        <source>
What {path} demands was put back: leave it as it is.</source>
        <translation>
{path} 的要求已恢复原样：请不要改动它。</translation>
    </message>
    <message>
        <source>`{command}` passes only with the change to {names}, which may be part of the check, or only silence it.</source>
        <translation>`{command}` 只有在修改 {names} 后才能通过，而这处修改可能是检查的一部分，或只是让它不再报错。</translation>
    </message>
    <message>
        <source>There is no {pattern} to protect.</source>
        <translation>没有可保护的 {pattern}。</translation>
    </message>
    <message>
        <source>Name a file in the folder.</source>
        <translation>请指定文件夹中的文件。</translation>
    </message>
    <message>
        <source>The check `{command}` was not approved, and there is no sandbox for it.</source>
        <translation>检查 `{command}` 未获批准，也没有可用的沙箱。</translation>
    </message>
    <message>
        <source>Approve it, or leave it out.</source>
        <translation>请批准它，或将其去掉。</translation>
    </message>
    <message>
        <source>It was not run, because it was not approved.</source>
        <translation>未获批准，因此没有运行。</translation>
    </message>
    <message>
        <source>It did not end within {seconds:g} s. Look for a loop that never ends, or raise the check_seconds setting if the check is just slow.</source>
        <translation>它未能在 {seconds} 秒内结束。请查看是否有死循环；如果只是检查较慢，请调高设置项 check_seconds。</translation>
    </message>
    <message>
        <source>The check `{command}` cannot start: {why}.</source>
        <translation>检查 `{command}` 无法启动：{why}。</translation>
    </message>
    <message>
        <source>{found} was not found</source>
        <translation>找不到 {found}</translation>
    </message>
    <message>
        <source>Correct its name, or install it.</source>
        <translation>请更正名称，或安装它。</translation>
    </message>
    <message>
        <source>Correct the command.</source>
        <translation>请更正命令。</translation>
    </message>
    <message>
        <source>its Python has no {name}</source>
        <translation>它的 Python 中没有 {name}</translation>
    </message>
    <message>
        <source>Install it, or use another command.</source>
        <translation>请安装它，或改用其他命令。</translation>
    </message>
    <message>
        <source>{name} cannot be run</source>
        <translation>无法运行 {name}</translation>
    </message>
    <message>
        <source>Make it executable, or try `sh {name}`.</source>
        <translation>请将它设为可执行，或试试 `sh {name}`。</translation>
    </message>
    <message>
        <source>there is no {name} in the folder</source>
        <translation>文件夹中没有 {name}</translation>
    </message>
    <message>
        <source>Correct its name. If the goal is to create it, name it in the goal.</source>
        <translation>请更正名称。如果目标就是创建它，请在目标中写明。</translation>
    </message>
    <message>
        <source>Begins with &quot;{text}&quot;</source>
        <translation>以“{text}”开头</translation>
    </message>
    <message>
        <source>Ends with &quot;{text}&quot;</source>
        <translation>以“{text}”结尾</translation>
    </message>
    <message>
        <source>Contains &quot;{text}&quot;</source>
        <translation>包含“{text}”</translation>
    </message>
    <message>
        <source>Does not contain &quot;{text}&quot;</source>
        <translation>不包含“{text}”</translation>
    </message>
    <message>
        <source>Has at most {limit}</source>
        <translation>不超过 {limit}</translation>
    </message>
    <message>
        <source>It must begin with &quot;{text}&quot;.</source>
        <translation>必须以“{text}”开头。</translation>
    </message>
    <message>
        <source>It must end with &quot;{text}&quot;.</source>
        <translation>必须以“{text}”结尾。</translation>
    </message>
    <message>
        <source>It must say &quot;{text}&quot;.</source>
        <translation>必须包含“{text}”。</translation>
    </message>
    <message>
        <source>It must not say &quot;{text}&quot;.</source>
        <translation>不得包含“{text}”。</translation>
    </message>
    <message>
        <source>It has {length}. Write at most {limit}.</source>
        <translation>现有 {length}。最多写 {limit}。</translation>
    </message>
    <message>
        <source>{path} does not exist.</source>
        <translation>{path} 不存在。</translation>
    </message>
    <message>
        <source>{path} holds: {text}</source>
        <translation>{path} 的内容是：{text}</translation>
    </message>
    <message>
        <source>&quot;{text}&quot; is on line {line} of {path}.</source>
        <translation>“{text}”出现在 {path} 的第 {line} 行。</translation>
    </message>
    <message>
        <source>{path} has {count:row|rows}.</source>
        <translation>{path} 有 {count} 行。</translation>
    </message>
    <message>
        <source>The answer is empty.</source>
        <translation>回答为空。</translation>
    </message>
    <message>
        <source>It has {length}.</source>
        <translation>现有 {length}。</translation>
    </message>
    <message>
        <source>The input&apos;s total is {wanted}, but {path} holds: {text}</source>
        <translation>输入的合计是 {wanted}，但 {path} 的内容是：{text}</translation>
    </message>
    <message>
        <source>The total is {total}, but the input&apos;s is {wanted}.</source>
        <translation>合计是 {total}，但输入的合计是 {wanted}。</translation>
    </message>
    <message>
        <source>Write one of: {forms}.</source>
        <translation>请写成以下形式之一：{forms}。</translation>
    </message>
    <message>
        <source>The check is not valid JSON: {error}.</source>
        <translation>检查不是有效的 JSON：{error}。</translation>
    </message>
    <message>
        <source>{text!r} is not a check.</source>
        <translation>{text} 不是一项检查。</translation>
    </message>
    <message>
        <source>The check is not valid: {problem}.</source>
        <translation>检查无效：{problem}。</translation>
    </message>
    <message>
        <source>{path} exists</source>
        <translation>{path} 存在</translation>
    </message>
    <message>
        <source>{path} contains &quot;{text}&quot;</source>
        <translation>{path} 包含“{text}”</translation>
    </message>
    <message>
        <source>{path} does not contain &quot;{text}&quot;</source>
        <translation>{path} 不包含“{text}”</translation>
    </message>
    <message>
        <source>{path} has the column {column}</source>
        <translation>{path} 有 {column} 列</translation>
    </message>
    <message>
        <source>{path} has the columns {columns}</source>
        <translation>{path} 有这些列：{columns}</translation>
    </message>
    <message>
        <source>{path} has {count:row|rows}</source>
        <translation>{path} 有 {count} 行</translation>
    </message>
    <message>
        <source>the total of {source_column} in {source}</source>
        <translation>{source} 中 {source_column} 列的合计</translation>
    </message>
    <message>
        <source>{path} states {total}</source>
        <translation>{path} 写出了 {total}</translation>
    </message>
    <message>
        <source>The total of {column} in {path} equals {total}</source>
        <translation>{path} 中 {column} 列的合计等于 {total}</translation>
    </message>
    <message>
        <source>The answer has at most {limit}</source>
        <translation>回答不超过 {limit}</translation>
    </message>
    <message>
        <source>{path} has at most {limit}</source>
        <translation>{path} 不超过 {limit}</translation>
    </message>
    <message>
        <source>{count:character|characters}</source>
        <translation>{count} 个字符</translation>
    </message>
    <message>
        <source>{count:word|words}</source>
        <translation>{count} 个词</translation>
    </message>
    <message>
        <source>{count:line|lines}</source>
        <translation>{count} 行</translation>
    </message>
    <message>
        <source>{count:sentence|sentences}</source>
        <translation>{count} 句</translation>
    </message>
    <message>
        <source>{command} passes</source>
        <translation>{command} 运行通过</translation>
    </message>
    <message>
        <source>cannot be opened</source>
        <translation>无法打开</translation>
    </message>
    <message>
        <source>part of your check</source>
        <translation>属于你的检查</translation>
    </message>
    <message>
        <source>hidden or secret-looking</source>
        <translation>隐藏或疑似机密</translation>
    </message>
    <message>
        <source>not needed for the goal</source>
        <translation>此目标用不到</translation>
    </message>
    <message>
        <source>, sheet {sheet!r}</source>
        <translation>（工作表 {sheet}）</translation>
    </message>
    <message>
        <source>Read {table}: {count:row|rows}</source>
        <translation>读取了 {table}：{count} 行</translation>
    </message>
    <message>
        <source>. </source>
        <translation>。</translation>
    </message>
    <message>
        <source>Read {path}</source>
        <translation>读取了 {path}</translation>
    </message>
    <message>
        <source>Read {path}: {count:line|lines}</source>
        <translation>读取了 {path}：{count} 行</translation>
    </message>
    <message>
        <source>Read {path}: {count} of {total:part|parts}</source>
        <translation>读取了 {path}：{total} 部分中的 {count} 个</translation>
    </message>
    <message>
        <source>{count} of {total:passage|passages}</source>
        <translation>{total} 个片段中的 {count} 个</translation>
    </message>
    <message>
        <source>Read {path}: {part}</source>
        <translation>读取了 {path}：{part}</translation>
    </message>
    <message>
        <source>only {part} were shown</source>
        <translation>只展示了 {part}</translation>
    </message>
    <message>
        <source>{path}: {text}</source>
        <translation>{path}：{text}</translation>
    </message>
    <message>
        <source>searched by name only, as there is too much to read</source>
        <translation>内容太多，只按名称搜索</translation>
    </message>
    <message>
        <source>{tokens:,} tokens</source>
        <translation>{tokens} token</translation>
    </message>
    <message>
        <source>The goal does not fit the model&apos;s window of {most:,} tokens.</source>
        <translation>目标超出了模型 {most} token 的上下文。</translation>
    </message>
    <message>
        <source>Shorten it, put long text into a file, or raise the setting context_tokens.</source>
        <translation>请缩短目标、把长文本放入文件，或在“设置”中调高上下文大小。</translation>
    </message>
    <message>
        <source>Ollama sent nothing for {seconds_left:.0f} seconds.</source>
        <translation>Ollama 已有 {seconds_left} 秒没有响应。</translation>
    </message>
    <message>
        <source>Restart it. On a slow computer, choose a smaller model or raise max_goal_seconds.</source>
        <translation>请重启它。如果电脑较慢，请选择更小的模型，或在“设置”中调高每个目标的时限。</translation>
    </message>
    <message>
        <source>{seconds:g} seconds</source>
        <translation>{seconds} 秒</translation>
    </message>
    <message>
        <source>The goal used up its {budget}.</source>
        <translation>此目标已用完 {budget}的额度。</translation>
    </message>
    <message>
        <source>Split it, or raise the setting {setting}.</source>
        <translation>请拆分目标，或调高设置项 {setting}。</translation>
    </message>
    <message>
        <source>Run this script</source>
        <translation>运行此脚本</translation>
    </message>
    <message>
        <source>Run this command</source>
        <translation>运行此命令</translation>
    </message>
    <message>
        <source>Run this with no sandbox</source>
        <translation>在没有沙箱的情况下运行</translation>
    </message>
    <message>
        <source>There is no sandbox, and running a script unconfined was not approved.</source>
        <translation>没有沙箱，且不受限制地运行脚本未获批准。</translation>
    </message>
    <message>
        <source>It was not called again: the earlier call may have taken effect.</source>
        <translation>没有再次调用：之前的调用可能已经生效。</translation>
    </message>
    <message>
        <source>A call of {tool} was cut off. It may have taken effect.</source>
        <translation>对 {tool} 的调用被中断，但可能已经生效。</translation>
    </message>
    <message>
        <source>{tool} cannot be called in a trial.</source>
        <translation>对比试验中不能调用 {tool}。</translation>
    </message>
    <message>
        <source>was made</source>
        <translation>已经完成</translation>
    </message>
    <message>
        <source>began, and its result is unknown</source>
        <translation>已经开始，结果未知</translation>
    </message>
    <message>
        <source>Before the task stopped, a call of {tool} {fate}. Call it again</source>
        <translation>任务停止前，对 {tool} 的调用{fate}。再次调用</translation>
    </message>
    <message>
        <source>Before the task stopped, a call of {tool} {fate}. It was not repeated.</source>
        <translation>任务停止前，对 {tool} 的调用{fate}。没有重复调用。</translation>
    </message>
    <message>
        <source>See whether it took effect, and resume the task where you can answer.</source>
        <translation>请确认它是否已生效，再到能作答的地方继续任务。</translation>
    </message>
    <message>
        <source>Call {tool}</source>
        <translation>调用 {tool}</translation>
    </message>
    <message>
        <source>{tool} acts outside the folder, and nobody is there to approve the call.</source>
        <translation>{tool} 作用于文件夹之外，而现在没有人能批准这次调用。</translation>
    </message>
    <message>
        <source>Allow it beforehand (--allow {tool}), or resume the task where you can answer.</source>
        <translation>请事先允许（--allow {tool}），或在窗口中继续任务。</translation>
    </message>
    <message>
        <source>The task is not waiting for a reply to request {request_id}.</source>
        <translation>任务并未在等待对请求 {request_id} 的答复。</translation>
    </message>
    <message>
        <source>It was answered already, or the task has ended.</source>
        <translation>它已得到答复，或任务已经结束。</translation>
    </message>
    <message>
        <source>Give one, or decline the question.</source>
        <translation>请作答，或选择不作回答。</translation>
    </message>
    <message>
        <source>The message is empty.</source>
        <translation>消息为空。</translation>
    </message>
    <message>
        <source>Say what the task should take into account.</source>
        <translation>请说明任务应考虑什么。</translation>
    </message>
    <message>
        <source>The task takes no more messages.</source>
        <translation>此任务不再接收消息。</translation>
    </message>
    <message>
        <source>Follow up on it instead.</source>
        <translation>请改用追问。</translation>
    </message>
    <message>
        <source>The message is longer than {limit:,} characters.</source>
        <translation>消息超过了 {limit} 个字符。</translation>
    </message>
    <message>
        <source>Put the long text into a file, and name that file.</source>
        <translation>请把长文本放入文件，并写明该文件名。</translation>
    </message>
    <message>
        <source>{folder} has no {file} that can be read.</source>
        <translation>{folder} 中没有可读取的 {file}。</translation>
    </message>
    <message>
        <source>Write one first.</source>
        <translation>请先写一个。</translation>
    </message>
    <message>
        <source>{file} has changed since it was shown.</source>
        <translation>{file} 在显示之后有变动。</translation>
    </message>
    <message>
        <source>Read it again.</source>
        <translation>请重新查看。</translation>
    </message>
    <message>
        <source>The user refused this step. {feedback}</source>
        <translation>你拒绝了这一步。{feedback}</translation>
    </message>
    <message>
        <source>The closest name is {similar}. </source>
        <translation>最接近的名称是 {similar}。</translation>
    </message>
    <message>
        <source>There is no file {path} in the folder, and the goal needs it.</source>
        <translation>文件夹中没有目标所需的文件 {path}。</translation>
    </message>
    <message>
        <source>{hint}Add the file or correct its name.</source>
        <translation>{hint}请添加该文件或更正名称。</translation>
    </message>
    <message>
        <source>There is no file {path}. Which file do you mean?</source>
        <translation>没有文件 {path}。你指的是哪个文件？</translation>
    </message>
    <message>
        <source>{count:step|steps}</source>
        <translation>{count} 步</translation>
    </message>
    <message>
        <source>The model&apos;s reply was cut off, as it grew too long or repeated itself.</source>
        <translation>模型的回复过长或不断重复，已被截断。</translation>
    </message>
    <message>
        <source>Ask for less at a time, or raise the setting context_tokens.</source>
        <translation>请每次少要求一些，或在“设置”中调高上下文大小。</translation>
    </message>
    <message>
        <source>The model&apos;s reply was empty.</source>
        <translation>模型的回复为空。</translation>
    </message>
    <message>
        <source>Try again, or choose another model.</source>
        <translation>请重试，或选择其他模型。</translation>
    </message>
    <message>
        <source>The check is empty.</source>
        <translation>检查为空。</translation>
    </message>
    <message>
        <source>Give a command, or leave it out.</source>
        <translation>请给出命令，或将其去掉。</translation>
    </message>
    <message>
        <source>Two of the files have the same name.</source>
        <translation>有两个文件同名。</translation>
    </message>
    <message>
        <source>Open their common folder.</source>
        <translation>请打开它们共同的上级文件夹。</translation>
    </message>
    <message>
        <source>The name of the folder or a file is not UTF-8.</source>
        <translation>文件夹或某个文件的名称不是 UTF-8。</translation>
    </message>
    <message>
        <source>Rename it.</source>
        <translation>请重命名。</translation>
    </message>
    <message>
        <source>Bad option: {problem}.</source>
        <translation>选项有误：{problem}。</translation>
    </message>
    <message>
        <source>Correct it.</source>
        <translation>请更正。</translation>
    </message>
    <message>
        <source>The goal is empty.</source>
        <translation>目标为空。</translation>
    </message>
    <message>
        <source>Say in a sentence what you want done.</source>
        <translation>请用一句话说明你想做什么。</translation>
    </message>
    <message>
        <source>The goal is longer than {limit:,} characters.</source>
        <translation>目标超过了 {limit} 个字符。</translation>
    </message>
    <message>
        <source>The script is empty.</source>
        <translation>脚本为空。</translation>
    </message>
    <message>
        <source>Give Python code, or leave it out.</source>
        <translation>请提供 Python 代码，或者不填。</translation>
    </message>
    <message>
        <source>The script is longer than {limit:,} characters.</source>
        <translation>脚本超过了 {limit} 个字符。</translation>
    </message>
    <message>
        <source>Put its data in a file.</source>
        <translation>请把其中的数据放进文件。</translation>
    </message>
    <message>
        <source>A script is the attempt at one goal.</source>
        <translation>一个脚本只能用于一个目标。</translation>
    </message>
    <message>
        <source>Give each goal its own run.</source>
        <translation>请为每个目标单独建立任务。</translation>
    </message>
    <message>
        <source>There is no file {path}.</source>
        <translation>没有文件 {path}。</translation>
    </message>
    <message>
        <source>Correct its name.</source>
        <translation>请更正名称。</translation>
    </message>
    <message>
        <source>{file} is not a file.</source>
        <translation>{file} 不是文件。</translation>
    </message>
    <message>
        <source>Name a file.</source>
        <translation>请指定一个文件。</translation>
    </message>
    <message>
        <source>The folder has a {name} of its own.</source>
        <translation>文件夹中已有自己的 {name}。</translation>
    </message>
    <message>
        <source>Rename one of the two.</source>
        <translation>请重命名其中一个。</translation>
    </message>
    <message>
        <source>The user gave no answer.</source>
        <translation>你没有回答。</translation>
    </message>
    <message>
        <source>List files</source>
        <translation>列出文件</translation>
    </message>
    <message>
        <source>Read file</source>
        <translation>读取文件</translation>
    </message>
    <message>
        <source>Read table</source>
        <translation>读取表格</translation>
    </message>
    <message>
        <source>Search files</source>
        <translation>搜索文件</translation>
    </message>
    <message>
        <source>Write file</source>
        <translation>写入文件</translation>
    </message>
    <message>
        <source>Append file</source>
        <translation>追加到文件</translation>
    </message>
    <message>
        <source>Edit file</source>
        <translation>编辑文件</translation>
    </message>
    <message>
        <source>Move file</source>
        <translation>移动文件</translation>
    </message>
    <message>
        <source>Delete file</source>
        <translation>删除文件</translation>
    </message>
    <message>
        <source>Run python</source>
        <translation>运行 Python</translation>
    </message>
    <message>
        <source>Run shell</source>
        <translation>运行命令</translation>
    </message>
    <message>
        <source>Search memory</source>
        <translation>搜索记忆</translation>
    </message>
    <message>
        <source>Add memory</source>
        <translation>提议添加记忆</translation>
    </message>
    <message>
        <source>Change memory</source>
        <translation>提议修改记忆</translation>
    </message>
    <message>
        <source>Delete memory</source>
        <translation>提议删除记忆</translation>
    </message>
    <message>
        <source>Ask user</source>
        <translation>向你提问</translation>
    </message>
    <message>
        <source>Delegate</source>
        <translation>委派</translation>
    </message>
    <message>
        <source>Search web</source>
        <translation>搜索网页</translation>
    </message>
    <message>
        <source>Read page</source>
        <translation>阅读网页</translation>
    </message>
    <message>
        <source>There is no such tool.</source>
        <translation>没有这个工具。</translation>
    </message>
    <message>
        <source>The arguments were not JSON.</source>
        <translation>参数不是 JSON。</translation>
    </message>
    <message>
        <source>Nobody is there to approve this step: {text}.</source>
        <translation>没有人能批准这一步：{text}。</translation>
    </message>
    <message>
        <source>Resume the task where you can answer, or with another approval mode.</source>
        <translation>请在窗口中继续任务，或改用其他批准方式。</translation>
    </message>
    <message>
        <source>Nobody is there to answer this question: {question}</source>
        <translation>没有人能回答这个问题：{question}</translation>
    </message>
    <message>
        <source>Put the answer into the goal, or resume the task where you can answer.</source>
        <translation>请把答案写进目标，或在窗口中继续任务。</translation>
    </message>
    <message>
        <source>In your language</source>
        <translation>使用你的语言</translation>
    </message>
    <message>
        <source>Follows the rule</source>
        <translation>遵守规则</translation>
    </message>
    <message>
        <source>It repeats the note. Do what the note says.</source>
        <translation>它照抄了笔记，而应按笔记所说的去做。</translation>
    </message>
    <message>
        <source>Added what your rule asks for: {demand}</source>
        <translation>按你的规则作了补充：{demand}</translation>
    </message>
    <message>
        <source>what a word of the goal means in your tables</source>
        <translation>目标中的一个词在你的表格里的含义</translation>
    </message>
    <message>
        <source>on trial</source>
        <translation>试用中</translation>
    </message>
    <message>
        <source>a task like it that you confirmed</source>
        <translation>你确认过的类似任务</translation>
    </message>
    <message>
        <source>a task on the same tables</source>
        <translation>针对相同表格的任务</translation>
    </message>
    <message>
        <source>{path} is another kind of file than {original}.</source>
        <translation>{path} 与 {original} 不是同一类文件。</translation>
    </message>
    <message>
        <source>{path} has {now}, where {original} had {then}.</source>
        <translation>{path} 有 {now}，而 {original} 有的是 {then}。</translation>
    </message>
    <message>
        <source>The column {column} of {path} holds {kind}, not {expected}.</source>
        <translation>{path} 的 {column} 列是{kind}，而不是{expected}。</translation>
    </message>
    <message>
        <source>The column {column} of {path} has other values than the script expects.</source>
        <translation>{path} 的 {column} 列的值与脚本预期的不同。</translation>
    </message>
    <message>
        <source>The script looks for {name!r}, which is not in {path}.</source>
        <translation>脚本要查找 {name}，但 {path} 中没有。</translation>
    </message>
    <message>
        <source>whole numbers</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>{reason} Each run will need the model.</source>
        <translation>{reason}每次运行都需要模型。</translation>
    </message>
    <message>
        <source>{source} is from a newer Thrice.</source>
        <translation>{source} 来自更新版本的 Thrice。</translation>
    </message>
    <message>
        <source>Upgrade Thrice.</source>
        <translation>请升级 Thrice。</translation>
    </message>
    <message>
        <source>it is not JSON</source>
        <translation>它不是 JSON</translation>
    </message>
    <message>
        <source>{where} is not a job: {problem}.</source>
        <translation>{where} 不是例行任务：{problem}。</translation>
    </message>
    <message>
        <source>Save or export it again.</source>
        <translation>请重新保存或导出。</translation>
    </message>
    <message>
        <source>The job {name!r}</source>
        <translation>例行任务 {name}</translation>
    </message>
    <message>
        <source>Choose from: {choices}.</source>
        <translation>可选的有：{choices}。</translation>
    </message>
    <message>
        <source>Save a finished task first.</source>
        <translation>请先保存一个已完成的任务。</translation>
    </message>
    <message>
        <source>There is no job {name!r}.</source>
        <translation>没有例行任务 {name}。</translation>
    </message>
    <message>
        <source>The script does not read {path} by its name.</source>
        <translation>脚本没有按名称读取 {path}。</translation>
    </message>
    <message>
        <source>The script has this data&apos;s {figure} written into it.</source>
        <translation>脚本里写死了这份数据中的 {figure}。</translation>
    </message>
    <message>
        <source>“{check}” is left out, as it holds for this data only.</source>
        <translation>已略去“{check}”，因为它只适用于这份数据。</translation>
    </message>
    <message>
        <source>{new} cannot go into the job&apos;s command `{command}`.</source>
        <translation>{new} 不能放入例行任务的命令 `{command}`。</translation>
    </message>
    <message>
        <source>Give the file a name with no spaces or signs.</source>
        <translation>请给文件取一个不含空格和符号的名称。</translation>
    </message>
    <message>
        <source>You have corrected this task since the job was saved.</source>
        <translation>保存例行任务之后，你纠正过此任务。</translation>
    </message>
    <message>
        <source>the same task, on other data</source>
        <translation>同样的任务，不同的数据</translation>
    </message>
    <message>
        <source>The script writes a .{suffix} file.</source>
        <translation>脚本写入的是 .{suffix} 文件。</translation>
    </message>
    <message>
        <source>The script cannot be pointed at other files.</source>
        <translation>无法让脚本改用其他文件。</translation>
    </message>
    <message>
        <source>its scripts or inputs are damaged</source>
        <translation>其脚本或输入已损坏</translation>
    </message>
    <message>
        <source>your rule for every answer</source>
        <translation>你为所有回答定的规则</translation>
    </message>
    <message>
        <source>you corrected this task before</source>
        <translation>你之前纠正过此任务</translation>
    </message>
    <message>
        <source>you corrected a task of this kind</source>
        <translation>你纠正过同类任务</translation>
    </message>
    <message>
        <source>you corrected a task on this topic</source>
        <translation>你纠正过同一主题的任务</translation>
    </message>
    <message>
        <source>Run the task again.</source>
        <translation>请重新运行任务。</translation>
    </message>
    <message>
        <source>That attempt no longer passes “{check}”.</source>
        <translation>那次尝试已不能通过“{check}”。</translation>
    </message>
    <message>
        <source>The check is unchanged</source>
        <translation>检查未被改动</translation>
    </message>
    <message>
        <source>Attempt {number} gave: {outline}</source>
        <translation>尝试 {number} 得出：{outline}</translation>
    </message>
    <message>
        <source>Agrees with another attempt</source>
        <translation>与另一次尝试一致</translation>
    </message>
    <message>
        <source>Solving it again, another way, gives the same result.</source>
        <translation>换一种方法再解一遍，结果相同。</translation>
    </message>
    <message>
        <source>This gave: {outline}</source>
        <translation>本次得出：{outline}</translation>
    </message>
    <message>
        <source>Not met: {check}.</source>
        <translation>未满足：{check}。</translation>
    </message>
    <message>
        <source>Other attempts disagreed. They gave: {results}</source>
        <translation>其他尝试的结果不同，它们得出：{results}</translation>
    </message>
    <message>
        <source>No second solution confirmed this result.</source>
        <translation>没有第二种解法证实这个结果。</translation>
    </message>
    <message>
        <source>The model was unsure of this, and no check confirms it.</source>
        <translation>模型对此没有把握，也没有检查能证实它。</translation>
    </message>
    <message>
        <source>Moved</source>
        <translation>已移动</translation>
    </message>
    <message>
        <source>Created</source>
        <translation>已创建</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>已修改</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>I found nothing about that. Name the file that has it, or add it to the memory.</source>
        <translation>没有找到相关内容。请指明所在的文件，或把它加入记忆。</translation>
    </message>
    <message>
        <source>{old} to {new}</source>
        <translation>{old} → {new}</translation>
    </message>
    <message>
        <source>, </source>
        <translation>、</translation>
    </message>
    <message>
        <source>{count:file|files}</source>
        <translation>{count} 个文件</translation>
    </message>
    <message>
        <source>{verb} {files}.</source>
        <translation>{verb} {files}。</translation>
    </message>
    <message>
        <source>The closest one did not pass your check “{check}”: {last_line}</source>
        <translation>最接近的一次未通过你的检查“{check}”：{last_line}</translation>
    </message>
    <message>
        <source>The code did not run to its end: {last_line}</source>
        <translation>代码没有运行到结束：{last_line}</translation>
    </message>
    <message>
        <source>No file was changed. Perhaps there was nothing to change.</source>
        <translation>没有文件被更改。也许本来就无需更改。</translation>
    </message>
    <message>
        <source>Naming the files and columns, splitting the goal, or a larger model may help.</source>
        <translation>指明文件和列、拆分目标，或换用更大的模型，可能会有帮助。</translation>
    </message>
    <message>
        <source>Correct the script, and run it again.</source>
        <translation>请改正脚本，再运行一次。</translation>
    </message>
    <message>
        <source>This did not work in {count:attempt|attempts} ({ways}). {what}
{advice}</source>
        <translation>经过 {count} 次尝试（{ways}）仍未成功。{what}
{advice}</translation>
    </message>
    <message>
        <source>Does what the goal asks</source>
        <translation>做了目标要求的事</translation>
    </message>
    <message>
        <source>Every step is approved.</source>
        <translation>每一步都获得批准。</translation>
    </message>
    <message>
        <source>You approve each step</source>
        <translation>每一步由你批准</translation>
    </message>
    <message>
        <source>A complete reply in the form that was asked for.</source>
        <translation>回复完整，且符合要求的格式。</translation>
    </message>
    <message>
        <source>The reply is usable</source>
        <translation>回复可用</translation>
    </message>
    <message>
        <source>Write {paths}</source>
        <translation>写入 {paths}</translation>
    </message>
    <message>
        <source>No file was changed, though the goal seems to ask for that.</source>
        <translation>目标似乎要求更改文件，但没有文件被更改。</translation>
    </message>
    <message>
        <source>Files were changed, though the goal seems to ask for an answer.</source>
        <translation>目标似乎只要一个回答，但有文件被更改了。</translation>
    </message>
    <message>
        <source>Recalled {count:memory|memories}</source>
        <translation>想起了 {count} 条记忆</translation>
    </message>
    <message>
        <source>The saved script does not fit. {obstacle}</source>
        <translation>已存脚本不适用。{obstacle}</translation>
    </message>
    <message>
        <source>Saved script</source>
        <translation>已存脚本</translation>
    </message>
    <message>
        <source>Saved second solution</source>
        <translation>已存的第二种解法</translation>
    </message>
    <message>
        <source>Up to date already: {paths}.</source>
        <translation>已是最新：{paths}。</translation>
    </message>
    <message>
        <source>The saved script did not hold, so the model is asked</source>
        <translation>已存脚本未能通过，改为询问模型</translation>
    </message>
    <message>
        <source>There is no folder to save the result in.</source>
        <translation>没有可保存结果的文件夹。</translation>
    </message>
    <message>
        <source>Open one, and try again.</source>
        <translation>请打开一个文件夹，然后重试。</translation>
    </message>
    <message>
        <source>I found no file that this goal is about.</source>
        <translation>没有找到与此目标相关的文件。</translation>
    </message>
    <message>
        <source>Name the file in the goal.</source>
        <translation>请在目标中写明文件名。</translation>
    </message>
    <message>
        <source>Which file is this about?</source>
        <translation>这指的是哪个文件？</translation>
    </message>
    <message>
        <source>correctness</source>
        <translation>正确性</translation>
    </message>
    <message>
        <source>edge cases</source>
        <translation>边界情况</translation>
    </message>
    <message>
        <source>security</source>
        <translation>安全性</translation>
    </message>
    <message>
        <source>clarity</source>
        <translation>清晰度</translation>
    </message>
    <message>
        <source>The review for {angle} could not be read</source>
        <translation>无法解读针对{angle}的审阅</translation>
    </message>
    <message>
        <source>Dropped as repeated or not in the text: {count}</source>
        <translation>因重复或不在原文中而舍弃：{count}</translation>
    </message>
    <message>
        <source>the text</source>
        <translation>这段文本</translation>
    </message>
    <message>
        <source>Reviewed {reviewed} for {angle}</source>
        <translation>审阅了 {reviewed}，角度：{angle}</translation>
    </message>
    <message>
        <source>The review was cut short. {cause}</source>
        <translation>审阅提前结束了。{cause}</translation>
    </message>
    <message>
        <source>The model had no suggestion about {angles}.</source>
        <translation>模型对以下方面没有建议：{angles}。</translation>
    </message>
    <message>
        <source>a review reads {count:passage|passages} at most</source>
        <translation>一次审阅最多读取 {count} 个片段</translation>
    </message>
    <message>
        <source>There is no text to review.</source>
        <translation>没有可审阅的文本。</translation>
    </message>
    <message>
        <source>Gives the right answer</source>
        <translation>给出正确答案</translation>
    </message>
    <message>
        <source>No further attempt was possible. {cause}</source>
        <translation>无法再进行尝试。{cause}</translation>
    </message>
    <message>
        <source>{count} files are called {name}. Which do you mean?</source>
        <translation>有 {count} 个文件名为 {name}。你指的是哪一个？</translation>
    </message>
    <message>
        <source>This task has no tool that writes a file.</source>
        <translation>此任务没有能写入文件的工具。</translation>
    </message>
    <message>
        <source>Give it write_file.</source>
        <translation>请为它启用 write_file。</translation>
    </message>
    <message>
        <source>There is no folder for {new_path}.</source>
        <translation>没有可存放 {new_path} 的文件夹。</translation>
    </message>
    <message>
        <source>Open a folder, and try again.</source>
        <translation>请打开一个文件夹，然后重试。</translation>
    </message>
    <message>
        <source>already true</source>
        <translation>已经成立</translation>
    </message>
    <message>
        <source>not yet true</source>
        <translation>尚未成立</translation>
    </message>
    <message>
        <source>{check}: {verdict}</source>
        <translation>{check}：{verdict}</translation>
    </message>
    <message>
        <source>{path} cannot be read: {reason}.</source>
        <translation>无法读取 {path}：{reason}。</translation>
    </message>
    <message>
        <source>Leave it out.</source>
        <translation>请去掉它。</translation>
    </message>
    <message>
        <source>apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>reject</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>The changes of run {run_id} are applied.</source>
        <translation>任务 {run_id} 的更改已应用。</translation>
    </message>
    <message>
        <source>Undo them instead.</source>
        <translation>请改用撤销。</translation>
    </message>
    <message>
        <source>undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>An apply or undo of run {run_id} was cut short, and has been taken back.</source>
        <translation>任务 {run_id} 的应用或撤销曾被中断，现已还原。</translation>
    </message>
    <message>
        <source>applied</source>
        <translation>应用完毕</translation>
    </message>
    <message>
        <source>undone</source>
        <translation>撤销完毕</translation>
    </message>
    <message>
        <source>The changes of run {run_id} had just been {done} when Thrice ended.</source>
        <translation>Thrice 退出时，任务 {run_id} 的更改刚刚{done}。</translation>
    </message>
    <message>
        <source>Run {run_id} has no changes to {verb}.</source>
        <translation>任务 {run_id} 没有可{verb}的更改。</translation>
    </message>
    <message>
        <source>See `thrice runs`.</source>
        <translation>请查看侧栏中的任务列表。</translation>
    </message>
    <message>
        <source>Stopped at its limit of {limit}.</source>
        <translation>已达到上限（{limit}），因此停止。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>{why} Your files are unchanged.</source>
        <translation>{why}你的文件没有变动。</translation>
    </message>
    <message>
        <source>Thrice met an internal error: {error!r}.</source>
        <translation>Thrice 遇到内部错误：{error}。</translation>
    </message>
    <message>
        <source>Try again.</source>
        <translation>请重试。</translation>
    </message>
    <message>
        <source>Reject the changes of the earlier task, and follow up again.</source>
        <translation>请放弃之前任务的更改，然后再追问。</translation>
    </message>
    <message>
        <source>Run {run_id} came to its end ({status}), so there is nothing to resume.</source>
        <translation>任务 {run_id} 已经结束（{status}），没有可继续的内容。</translation>
    </message>
    <message>
        <source>Follow up on it, or give it more attempts.</source>
        <translation>请追问，或让它继续尝试。</translation>
    </message>
    <message>
        <source>Run {run_id} has no goal left.</source>
        <translation>任务 {run_id} 没有剩余的目标。</translation>
    </message>
    <message>
        <source>Its changes are applied.</source>
        <translation>它的更改已应用。</translation>
    </message>
    <message>
        <source>Attempt {attempt} has no result to use.</source>
        <translation>尝试 {attempt} 没有可用的结果。</translation>
    </message>
    <message>
        <source>Choose another attempt.</source>
        <translation>请选择其他尝试。</translation>
    </message>
    <message>
        <source>The changes of this task are applied.</source>
        <translation>这个任务的更改已经应用。</translation>
    </message>
    <message>
        <source>Undo them first.</source>
        <translation>请先撤销这些更改。</translation>
    </message>
    <message>
        <source>The result has a doubt, so it was not applied.</source>
        <translation>结果有疑点，因此没有应用。</translation>
    </message>
    <message>
        <source>It was not applied, as it deletes or overwrites {paths}.</source>
        <translation>没有应用，因为它会删除或覆盖 {paths}。</translation>
    </message>
    <message>
        <source>Uses the data</source>
        <translation>用到了数据</translation>
    </message>
    <message>
        <source>It never reads {path}.</source>
        <translation>它根本没有读取 {path}。</translation>
    </message>
    <message>
        <source>It ignores that {fact}.</source>
        <translation>它忽略了这一点：{fact}。</translation>
    </message>
    <message>
        <source>It picks {cell!r}, which the goal does not mention.</source>
        <translation>它选取了 {cell!r}，但目标没有提到这个值。</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>脚本</translation>
    </message>
    <message>
        <source>Shell command</source>
        <translation>Shell 命令</translation>
    </message>
    <message>
        <source>{path} was not changed.</source>
        <translation>{path} 没有被更改。</translation>
    </message>
    <message>
        <source>Edit the text</source>
        <translation>编辑文本</translation>
    </message>
    <message>
        <source>Start afresh</source>
        <translation>从头再来</translation>
    </message>
    <message>
        <source>Values are in the documents</source>
        <translation>值出自文档</translation>
    </message>
    <message>
        <source>Wrote {path}</source>
        <translation>写入了 {path}</translation>
    </message>
    <message>
        <source>The documents have such names already.</source>
        <translation>这些文档已经是这样命名的。</translation>
    </message>
    <message>
        <source>Nothing needs to change.</source>
        <translation>无需更改。</translation>
    </message>
    <message>
        <source>No document states all of: {fields}.</source>
        <translation>没有一份文档写明了全部这些内容：{fields}。</translation>
    </message>
    <message>
        <source>Ask for fewer fields.</source>
        <translation>请减少字段。</translation>
    </message>
    <message>
        <source>The model&apos;s reply was not JSON.</source>
        <translation>模型的回复不是 JSON。</translation>
    </message>
    <message>
        <source>Choose another model.</source>
        <translation>请选择其他模型。</translation>
    </message>
    <message>
        <source>The model named no field to look for.</source>
        <translation>模型没有给出要查找的字段。</translation>
    </message>
    <message>
        <source>Name the fields in the goal.</source>
        <translation>请在目标中写明字段。</translation>
    </message>
    <message>
        <source>There are {count:,} documents, and one goal reads up to {limit:,}.</source>
        <translation>共有 {count} 份文档，而一个目标最多读取 {limit} 份。</translation>
    </message>
    <message>
        <source>Put them into several folders, and name one at a time.</source>
        <translation>请把它们分到几个文件夹中，每次指定一个。</translation>
    </message>
    <message>
        <source>Looking in each document for: {fields}</source>
        <translation>在每份文档中查找：{fields}</translation>
    </message>
    <message>
        <source>Read {path} ({number} of {count})</source>
        <translation>读取了 {path}（第 {number} 份，共 {count} 份）</translation>
    </message>
    <message>
        <source>“{name}” was not found in: {names}</source>
        <translation>在这些文件中没有找到“{name}”：{names}</translation>
    </message>
    <message>
        <source>Check “{name}” ({doubt}) in: {paths}</source>
        <translation>请核对这些文件中的“{name}”（{doubt}）：{paths}</translation>
    </message>
    <message>
        <source>No document that was read states: {fields}</source>
        <translation>读过的文档都没有写明：{fields}</translation>
    </message>
    <message>
        <source>Each value stands in its document.</source>
        <translation>每个值都写在对应的文档中。</translation>
    </message>
    <message>
        <source>Most values are found</source>
        <translation>找到了大多数值</translation>
    </message>
    <message>
        <source>Most of the values were not found.</source>
        <translation>大多数值没有找到。</translation>
    </message>
    <message>
        <source>Read each document into a table</source>
        <translation>逐份读取文档，汇成表格</translation>
    </message>
    <message>
        <source>Name each document by what it says</source>
        <translation>按内容为每份文档命名</translation>
    </message>
    <message>
        <source>Your script</source>
        <translation>你的脚本</translation>
    </message>
    <message>
        <source>Writes its result</source>
        <translation>写出了结果</translation>
    </message>
    <message>
        <source>{path} was not written.</source>
        <translation>没有写入 {path}。</translation>
    </message>
    <message>
        <source>Of {tried:small change|small changes}, {n} passed</source>
        <translation>{tried} 处小改动中有 {n} 处通过</translation>
    </message>
    <message>
        <source>The check may be too weak, as it also passes with: {lines}</source>
        <translation>检查可能太宽松，因为这样写也能通过：{lines}</translation>
    </message>
    <message>
        <source>This change was found by trial, and only your check speaks for it.</source>
        <translation>这处更改是试出来的，只有你的检查能支持它。</translation>
    </message>
    <message>
        <source>Try small changes</source>
        <translation>尝试小改动</translation>
    </message>
    <message>
        <source>Use the last table</source>
        <translation>使用上一个表格</translation>
    </message>
    <message>
        <source>Found in the text</source>
        <translation>出自原文</translation>
    </message>
    <message>
        <source>Looked up the answer</source>
        <translation>查到了答案</translation>
    </message>
    <message>
        <source>It only repeats the question.</source>
        <translation>它只是重复了问题。</translation>
    </message>
    <message>
        <source>This is not in the text: {part}</source>
        <translation>文本中没有这一点：{part}</translation>
    </message>
    <message>
        <source>The answer&apos;s words come from the text that was read.</source>
        <translation>回答的用词来自读过的文本。</translation>
    </message>
    <message>
        <source>The text does not say it.</source>
        <translation>文中没有提到。</translation>
    </message>
    <message>
        <source>Look it up</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Look up each part</source>
        <translation>逐项查找</translation>
    </message>
    <message>
        <source>The model called a tool that it was not given.</source>
        <translation>模型调用了未提供给它的工具。</translation>
    </message>
    <message>
        <source>Wrote an answer</source>
        <translation>写出了回答</translation>
    </message>
    <message>
        <source>Worked it out in words</source>
        <translation>用文字推理得出了结果</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>Work it out</source>
        <translation>直接求解</translation>
    </message>
    <message>
        <source>Answer from memory</source>
        <translation>凭记忆回答</translation>
    </message>
    <message>
        <source>Tables are read right</source>
        <translation>表格读取正确</translation>
    </message>
    <message>
        <source>The query found no rows.</source>
        <translation>查询没有找到任何行。</translation>
    </message>
    <message>
        <source>Ran a query, which failed</source>
        <translation>运行了查询，但失败了</translation>
    </message>
    <message>
        <source>Ran a query</source>
        <translation>运行了查询</translation>
    </message>
    <message>
        <source>A column is neither grouped nor summed.</source>
        <translation>有一列既没有分组，也没有汇总。</translation>
    </message>
    <message>
        <source>Ran a script</source>
        <translation>运行了脚本</translation>
    </message>
    <message>
        <source>Ran a script, which failed</source>
        <translation>运行了脚本，但失败了</translation>
    </message>
    <message>
        <source>Ran a command</source>
        <translation>运行了命令</translation>
    </message>
    <message>
        <source>Ran a command, which failed</source>
        <translation>运行了命令，但失败了</translation>
    </message>
    <message>
        <source>{path} is not a plain table, and only read_csv with no options allows for that.</source>
        <translation>{path} 不是普通的表格，只有不带选项的 read_csv 才能正确处理。</translation>
    </message>
    <message>
        <source>Only {path} was used. The same columns are in: {paths}.</source>
        <translation>只用了 {path}。这些文件也有相同的列：{paths}。</translation>
    </message>
    <message>
        <source>Saved what it printed as {new_path}</source>
        <translation>已把输出保存为 {new_path}</translation>
    </message>
    <message>
        <source>The model gave up without a reason.</source>
        <translation>模型放弃了，没有说明原因。</translation>
    </message>
    <message>
        <source>The model did not finish in {steps} steps.</source>
        <translation>模型未能在 {steps} 步内完成。</translation>
    </message>
    <message>
        <source>Split the goal, or raise the setting max_steps.</source>
        <translation>请拆分目标，或调高设置项 max_steps。</translation>
    </message>
    <message>
        <source>The model wrote a tool call as text, so it now gets a schema</source>
        <translation>模型把工具调用写成了文本，因此改为向它提供固定格式</translation>
    </message>
    <message>
        <source>The user refused this step.</source>
        <translation>你拒绝了这一步。</translation>
    </message>
    <message>
        <source>The model kept repeating {tool} with the same result.</source>
        <translation>模型反复调用 {tool}，结果始终相同。</translation>
    </message>
    <message>
        <source>Shortened an earlier step to fit the model&apos;s window</source>
        <translation>缩短了之前的一步，以适应模型的上下文</translation>
    </message>
    <message>
        <source>Step by step</source>
        <translation>逐步进行</translation>
    </message>
    <message>
        <source>Left {path} as it was</source>
        <translation>未改动 {path}</translation>
    </message>
    <message>
        <source>Edited {path}</source>
        <translation>编辑了 {path}</translation>
    </message>
    <message>
        <source>Use a tool</source>
        <translation>使用工具</translation>
    </message>
    <message>
        <source>Show the tool&apos;s result</source>
        <translation>显示工具结果</translation>
    </message>
    <message>
        <source>Showed the model only a part of the result</source>
        <translation>只向模型展示了部分结果</translation>
    </message>
    <message>
        <source>Answered from the result</source>
        <translation>根据结果作了回答</translation>
    </message>
    <message>
        <source>It ignores the tool&apos;s result.</source>
        <translation>它忽略了工具的结果。</translation>
    </message>
    <message>
        <source>This is what {tool} returned, as it is.</source>
        <translation>这是 {tool} 返回的原始内容。</translation>
    </message>
    <message>
        <source>The tool {tool} gave no result.</source>
        <translation>工具 {tool} 没有给出结果。</translation>
    </message>
    <message>
        <source>The pictures were left out. {cause}</source>
        <translation>没有放入图片。{cause}</translation>
    </message>
    <message>
        <source>Write it</source>
        <translation>撰写</translation>
    </message>
    <message>
        <source>The agent cannot be used: {problem}.</source>
        <translation>无法使用此智能体：{problem}。</translation>
    </message>
    <message>
        <source>Correct that field.</source>
        <translation>请更正该字段。</translation>
    </message>
    <message>
        <source>it needs a letter or a digit</source>
        <translation>需要包含字母、汉字或数字</translation>
    </message>
    <message>
        <source>This is not an agent.</source>
        <translation>这不是智能体。</translation>
    </message>
    <message>
        <source>An agent is a JSON object with a &quot;name&quot;.</source>
        <translation>智能体是带有 &quot;name&quot; 的 JSON 对象。</translation>
    </message>
    <message>
        <source>The agent has format version {version!r}.</source>
        <translation>此智能体的格式版本是 {version}。</translation>
    </message>
    <message>
        <source>An agent has no field {name!r}.</source>
        <translation>智能体没有字段 {name}。</translation>
    </message>
    <message>
        <source>{name} is not valid JSON: {error}.</source>
        <translation>{name} 不是有效的 JSON：{error}。</translation>
    </message>
    <message>
        <source>Correct the file.</source>
        <translation>请更正该文件。</translation>
    </message>
    <message>
        <source>{name} is not an agent.</source>
        <translation>{name} 不是智能体。</translation>
    </message>
    <message>
        <source>There is an agent {agent!r}.</source>
        <translation>已有智能体 {agent}。</translation>
    </message>
    <message>
        <source>Replace it, or rename one.</source>
        <translation>请替换它，或重命名其中一个。</translation>
    </message>
    <message>
        <source>{agent} has no open goal of its own.</source>
        <translation>{agent} 没有未完成的自带目标。</translation>
    </message>
    <message>
        <source>Give it one.</source>
        <translation>请给它一个目标。</translation>
    </message>
    <message>
        <source>{agent} needs tools that are not installed: {missing}.</source>
        <translation>{agent} 需要未安装的工具：{missing}。</translation>
    </message>
    <message>
        <source>Install them, or take them off the agent&apos;s list.</source>
        <translation>请安装这些工具，或将其从智能体的列表中去掉。</translation>
    </message>
    <message>
        <source>An agent cannot delegate to itself.</source>
        <translation>智能体不能委派给自己。</translation>
    </message>
    <message>
        <source>Do it, or choose another.</source>
        <translation>请自行完成，或选择其他智能体。</translation>
    </message>
    <message>
        <source>Too little budget is left to delegate.</source>
        <translation>剩余额度太少，无法委派。</translation>
    </message>
    <message>
        <source>{agent} could not do it. {answer}</source>
        <translation>{agent} 未能完成。{answer}</translation>
    </message>
    <message>
        <source>Attempt {attempt}: {approach}</source>
        <translation>尝试 {attempt}：{approach}</translation>
    </message>
    <message>
        <source>{agent}: {step}</source>
        <translation>{agent}：{step}</translation>
    </message>
    <message>
        <source>The agent&apos;s memory is not a list of entries.</source>
        <translation>智能体的记忆不是条目列表。</translation>
    </message>
    <message>
        <source>Export it again.</source>
        <translation>请重新导出。</translation>
    </message>
    <message>
        <source>There is no agent {name!r}.</source>
        <translation>没有智能体 {name}。</translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <translation>请选择其他名称。</translation>
    </message>
    <message>
        <source>{name} comes with Thrice.</source>
        <translation>{name} 是 Thrice 自带的。</translation>
    </message>
    <message>
        <source>Edit it, or leave it unused.</source>
        <translation>可以编辑它，或不使用它。</translation>
    </message>
    <message>
        <source>Agent {key} is from a newer Thrice.</source>
        <translation>智能体 {key} 来自更新版本的 Thrice。</translation>
    </message>
    <message>
        <source>The record of agent {key} cannot be read.</source>
        <translation>无法读取智能体 {key} 的记录。</translation>
    </message>
    <message>
        <source>Restore a backup, or erase it with `thrice agents delete &quot;{key}&quot;`.</source>
        <translation>请从备份恢复，或用 `thrice agents delete &quot;{key}&quot;` 清除它。</translation>
    </message>
    <message>
        <source>Review the diff</source>
        <translation>审阅差异</translation>
    </message>
    <message>
        <source>Review the folder</source>
        <translation>审阅文件夹</translation>
    </message>
    <message>
        <source>{path} can no longer be opened.</source>
        <translation>{path} 无法再打开。</translation>
    </message>
    <message>
        <source>{place} lost {things}.</source>
        <translation>{place} 丢失了 {things}。</translation>
    </message>
    <message>
        <source>its line ends were {old} and are now {new}.</source>
        <translation>换行符原为 {old}，现为 {new}。</translation>
    </message>
    <message>
        <source>its encoding was {old} and is now {new}.</source>
        <translation>编码原为 {old}，现为 {new}。</translation>
    </message>
    <message>
        <source>its separator was {old!r}, now {new!r}.</source>
        <translation>分隔符原为 {old}，现为 {new}。</translation>
    </message>
    <message>
        <source>{count:cell|cells} kept the value but not the spelling: {samples}.</source>
        <translation>{count} 个单元格的值没变，但写法变了：{samples}。</translation>
    </message>
    <message>
        <source>its {parts} are gone.</source>
        <translation>它的 {parts} 不见了。</translation>
    </message>
    <message>
        <source>{count:passage|passages} lost the {look}: {samples}.</source>
        <translation>{count} 处文字丢失了格式（{look}）：{samples}。</translation>
    </message>
    <message>
        <source>The document</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>the sheet {name!r} is gone.</source>
        <translation>工作表 {name} 不见了。</translation>
    </message>
    <message>
        <source>the sheet {old!r} lost its name, and is now {new!r}.</source>
        <translation>工作表 {old} 的名称变成了 {new}。</translation>
    </message>
    <message>
        <source>The workbook</source>
        <translation>工作簿</translation>
    </message>
    <message>
        <source>{name} is in the format of Office 2003.</source>
        <translation>{name} 是 Office 2003 格式。</translation>
    </message>
    <message>
        <source>Save it as DOCX, XLSX or PPTX.</source>
        <translation>请另存为 DOCX、XLSX 或 PPTX。</translation>
    </message>
    <message>
        <source>{name} is too large: it unpacks to {megabytes:,.0f} MB, and the limit is {limit} MB.</source>
        <translation>{name} 太大：解压后为 {megabytes} MB，上限为 {limit} MB。</translation>
    </message>
    <message>
        <source>The file is in {encoding}, which has no {character!r}.</source>
        <translation>文件采用 {encoding} 编码，其中没有 {character}。</translation>
    </message>
    <message>
        <source>Leave that character out, or save the file as UTF-8 first.</source>
        <translation>请去掉该字符，或先将文件存为 UTF-8。</translation>
    </message>
    <message>
        <source>The file</source>
        <translation>该文件</translation>
    </message>
    <message>
        <source>{name} is a binary file, not text.</source>
        <translation>{name} 是二进制文件，不是文本。</translation>
    </message>
    <message>
        <source>Save it as text, PDF, DOCX or XLSX.</source>
        <translation>请将它存为文本、PDF、DOCX 或 XLSX。</translation>
    </message>
    <message>
        <source>{name} is {encoding}, but line {line} is cut off or in another encoding.</source>
        <translation>{name} 是 {encoding} 编码，但第 {line} 行被截断或使用了其他编码。</translation>
    </message>
    <message>
        <source>Save it as UTF-8.</source>
        <translation>请将它存为 UTF-8。</translation>
    </message>
    <message>
        <source>{name} has binary data, a zero byte, on line {line}.</source>
        <translation>{name} 的第 {line} 行含有二进制数据（零字节）。</translation>
    </message>
    <message>
        <source>If it is text, remove that.</source>
        <translation>如果它是文本，请删除该字节。</translation>
    </message>
    <message>
        <source>The encoding was taken to be {encoding}. If letters look wrong, save it as UTF-8.</source>
        <translation>编码按 {encoding} 处理。如果文字不对，请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>{name} is copy-protected.</source>
        <translation>{name} 有版权保护。</translation>
    </message>
    <message>
        <source>Use a copy without DRM.</source>
        <translation>请使用没有 DRM 的副本。</translation>
    </message>
    <message>
        <source>Its chapter {chapter} is missing.</source>
        <translation>缺少章节 {chapter}。</translation>
    </message>
    <message>
        <source>The attachment {name} was not read, as its name suggests secrets.</source>
        <translation>附件 {name} 没有读取，因为从名称看它可能含有机密。</translation>
    </message>
    <message>
        <source>A message says that it is {label}, but some of its letters are not.</source>
        <translation>一封邮件声明的编码是 {label}，但其中有些字符并不是。</translation>
    </message>
    <message>
        <source>Some of its signs have no Unicode character, and are shown as {sign}.</source>
        <translation>部分符号没有对应的 Unicode 字符，显示为 {sign}。</translation>
    </message>
    <message>
        <source>An object from another program was not read.</source>
        <translation>来自其他程序的对象没有读取。</translation>
    </message>
    <message>
        <source>It is cut off, so its end may be missing.</source>
        <translation>文件不完整，结尾可能缺失。</translation>
    </message>
    <message>
        <source>Its pictures were not read.</source>
        <translation>其中的图片没有读取。</translation>
    </message>
    <message>
        <source>{name} was not read, as it lies inside too many other files.</source>
        <translation>{name} 嵌套的层数太多，没有读取。</translation>
    </message>
    <message>
        <source>A file inside it was not read: {cause}</source>
        <translation>其中有一个文件没有读取：{cause}</translation>
    </message>
    <message>
        <source>In {name}: {note}</source>
        <translation>{name} 中：{note}</translation>
    </message>
    <message>
        <source>The page nests its tags too deeply.</source>
        <translation>网页的标签嵌套太深。</translation>
    </message>
    <message>
        <source>Print it to PDF.</source>
        <translation>请把它打印为 PDF。</translation>
    </message>
    <message>
        <source>Its ActiveX form fields were not read. Print it to PDF first.</source>
        <translation>没有读取其中的 ActiveX 表单域。请先把它打印成 PDF。</translation>
    </message>
    <message>
        <source>Split it into smaller files.</source>
        <translation>请将它拆分成较小的文件。</translation>
    </message>
    <message>
        <source>Open it in the program that made it and save it again.</source>
        <translation>请用创建它的程序打开并重新保存。</translation>
    </message>
    <message>
        <source>{name} is not an ordinary file.</source>
        <translation>{name} 不是普通文件。</translation>
    </message>
    <message>
        <source>Choose a file.</source>
        <translation>请选择一个文件。</translation>
    </message>
    <message>
        <source>{name} is too large: {megabytes:,.0f} MB, and the limit is {limit} MB.</source>
        <translation>{name} 太大：{megabytes} MB，上限为 {limit} MB。</translation>
    </message>
    <message>
        <source>Check the path.</source>
        <translation>请检查路径。</translation>
    </message>
    <message>
        <source>{path} cannot be opened: {reason}.</source>
        <translation>无法打开 {path}：{reason}。</translation>
    </message>
    <message>
        <source>Check its permissions.</source>
        <translation>请检查其权限。</translation>
    </message>
    <message>
        <source>{name} is encrypted.</source>
        <translation>{name} 已加密。</translation>
    </message>
    <message>
        <source>Save a copy without the password.</source>
        <translation>请另存一份不带密码的副本。</translation>
    </message>
    <message>
        <source>{name} is damaged, or not the kind of file its name says.</source>
        <translation>{name} 已损坏，或实际类型与名称不符。</translation>
    </message>
    <message>
        <source>Check that it was saved.</source>
        <translation>请确认它已保存。</translation>
    </message>
    <message>
        <source>On page {page}, a table&apos;s records take several lines, and it is not sure which heading each value belongs to.</source>
        <translation>第 {page} 页的表格中，每条记录占多行，无法确定各个值属于哪个表头。</translation>
    </message>
    <message>
        <source>rapidocr is not installed</source>
        <translation>没有安装 rapidocr</translation>
    </message>
    <message>
        <source>It is an XFA form, whose fields were not read. Print it to PDF first.</source>
        <translation>这是 XFA 表单，其字段没有读取。请先打印为 PDF。</translation>
    </message>
    <message>
        <source>Page {number} is a scan or a picture with no legible text.</source>
        <translation>第 {number} 页是扫描件或图片，没有可辨认的文字。</translation>
    </message>
    <message>
        <source>The pictures on {count} pages, from page {page}, were not searched for text.</source>
        <translation>从第 {page} 页起，有 {count} 页的图片没有查找文字。</translation>
    </message>
    <message>
        <source>The attachment {name} was not read.</source>
        <translation>附件 {name} 没有读取。</translation>
    </message>
    <message>
        <source>Only its first {limit} pictures were searched for text.</source>
        <translation>只在前 {limit} 张图片中查找了文字。</translation>
    </message>
    <message>
        <source>A picture or a drawing in it was not read.</source>
        <translation>其中有图片或图形没有读取。</translation>
    </message>
    <message>
        <source>{figure} in a picture in {name} was hard to read. Check it there.</source>
        <translation>{name} 的图片中的 {figure} 难以辨认。请对照原件核对。</translation>
    </message>
    <message>
        <source>A picture in it has writing that could not be made out.</source>
        <translation>其中一张图片上有无法辨认的文字。</translation>
    </message>
    <message>
        <source>{name} is HEIC, which this install cannot read.</source>
        <translation>{name} 是 HEIC 格式，当前安装无法读取。</translation>
    </message>
    <message>
        <source>Save it as JPEG.</source>
        <translation>请另存为 JPEG。</translation>
    </message>
    <message>
        <source>{name} has too many pixels.</source>
        <translation>{name} 的像素太多。</translation>
    </message>
    <message>
        <source>Save a smaller copy.</source>
        <translation>请保存一份较小的副本。</translation>
    </message>
    <message>
        <source>Reading page {page} of {pages} of {name}</source>
        <translation>正在读取 {name} 的第 {page} 页，共 {pages} 页</translation>
    </message>
    <message>
        <source>Page {page} has writing that could not be made out.</source>
        <translation>第 {page} 页有无法辨认的文字。</translation>
    </message>
    <message>
        <source>{figure} on page {page} of {name} was hard to read. Check it there.</source>
        <translation>{name} 第 {page} 页的 {figure} 难以辨认。请对照原件核对。</translation>
    </message>
    <message>
        <source>{name} crashed the reader.</source>
        <translation>读取 {name} 时读取程序崩溃了。</translation>
    </message>
    <message>
        <source>{name} needs more than {megabytes:,} MB of memory to read.</source>
        <translation>读取 {name} 需要超过 {megabytes} MB 的内存。</translation>
    </message>
    <message>
        <source>{name} takes more than {seconds:g} seconds to read.</source>
        <translation>读取 {name} 需要超过 {seconds} 秒。</translation>
    </message>
    <message>
        <source>{name} holds no text.</source>
        <translation>{name} 中没有文字。</translation>
    </message>
    <message>
        <source>Check that it is the right file.</source>
        <translation>请确认文件是否正确。</translation>
    </message>
    <message>
        <source>{name} is in a format that Thrice does not read.</source>
        <translation>Thrice 无法读取 {name} 的格式。</translation>
    </message>
    <message>
        <source>Save it as {kind}.</source>
        <translation>请将它存为 {kind}。</translation>
    </message>
    <message>
        <source>{name} has a quotation mark on line {line} that is never closed.</source>
        <translation>{name} 的第 {line} 行有未闭合的引号。</translation>
    </message>
    <message>
        <source>Close it or remove it.</source>
        <translation>请补全或删除该引号。</translation>
    </message>
    <message>
        <source>{name} changes its encoding after line {line}.</source>
        <translation>{name} 在第 {line} 行之后换了编码。</translation>
    </message>
    <message>
        <source>{name} has a stray quotation mark on line {line}.</source>
        <translation>{name} 的第 {line} 行有多余的引号。</translation>
    </message>
    <message>
        <source>Rows that are hidden or filtered out in the sheet are included.</source>
        <translation>工作表中隐藏或被筛选掉的行也已包括在内。</translation>
    </message>
    <message>
        <source>{name} is too large: it has over {limit:,} cells.</source>
        <translation>{name} 太大：超过 {limit} 个单元格。</translation>
    </message>
    <message>
        <source>{name} is in the XML format of Excel 2003.</source>
        <translation>{name} 是 Excel 2003 的 XML 格式。</translation>
    </message>
    <message>
        <source>Save it as XLSX.</source>
        <translation>请另存为 XLSX。</translation>
    </message>
    <message>
        <source>The view {table!r} was not run.</source>
        <translation>视图 {table} 没有运行。</translation>
    </message>
    <message>
        <source>The table {table!r} cannot be read: {error}.</source>
        <translation>无法读取表 {table}：{error}。</translation>
    </message>
    <message>
        <source>Units that only a cell&apos;s format shows, comments and error values were not read.</source>
        <translation>仅由单元格格式显示的单位、批注和错误值没有读取。</translation>
    </message>
    <message>
        <source>Its text boxes were not read. Save it as XLSX to have them.</source>
        <translation>没有读取其中的文本框。另存为 XLSX 即可读取。</translation>
    </message>
    <message>
        <source>The sheet {sheet!r} is missing from the file.</source>
        <translation>文件中缺少工作表 {sheet}。</translation>
    </message>
    <message>
        <source>Column {name!r} names several currencies ({units}), which a total would mix.</source>
        <translation>列 {name} 有多种货币（{units}），求和会把它们混在一起。</translation>
    </message>
    <message>
        <source>Column {name!r} names several units ({units}), which a total would mix.</source>
        <translation>列 {name} 有多种单位（{units}），求和会把它们混在一起。</translation>
    </message>
    <message>
        <source>The amounts have no sign: column {name!r} tells money in from money out, and a total of all rows would mix them.</source>
        <translation>金额没有正负号：收入和支出由 {name} 列区分，合计所有行会把两者混在一起。</translation>
    </message>
    <message>
        <source>Column {name!r} is a running balance or total: each value holds the ones before it, so the latest one counts and their sum means nothing.</source>
        <translation>列 {name} 是余额或累计值：每个值都包含了之前的值，所以应取最新的一个，求和没有意义。</translation>
    </message>
    <message>
        <source>Line {line}, {label!r}, seems to stand for a whole that other rows are parts of, so a total of all rows would count those twice.</source>
        <translation>第 {line} 行（{label}）似乎是其他行的总体，对所有行求和会重复计算。</translation>
    </message>
    <message>
        <source>Line {line}, {cell!r}, is part of a row above it, so a total of all rows would count it twice.</source>
        <translation>第 {line} 行（{cell}）是上方某一行的一部分，对所有行求和会重复计算。</translation>
    </message>
    <message>
        <source>{cell}, a formula whose result is not stored. Open the workbook in a spreadsheet program and save it.</source>
        <translation>{cell}，这是一个没有保存结果的公式。请用电子表格程序打开工作簿并保存。</translation>
    </message>
    <message>
        <source>number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>{cell}, which is not a {kind}.</source>
        <translation>{cell}，这不是{kind}。</translation>
    </message>
    <message>
        <source>{cell}, where the day or the year could come first. Write the year with four digits.</source>
        <translation>{cell}，无法确定日在前还是年在前。请把年份写成四位数。</translation>
    </message>
    <message>
        <source>{cell} as text, so the spreadsheet may have swapped day and month in the other dates. Import them again.</source>
        <translation>{cell}，它是文本，因此电子表格可能把其他日期的日和月弄反了。请重新导入这些日期。</translation>
    </message>
    <message>
        <source>{cell}, where the day or the month could come first. Write the dates as year-month-day.</source>
        <translation>{cell}，无法确定是日在前还是月在前。请把日期写成“年-月-日”。</translation>
    </message>
    <message>
        <source>{cell}, which is read as the date {day}.</source>
        <translation>{cell}，已按日期 {day} 读取。</translation>
    </message>
    <message>
        <source>Column {name!r} mixes {units}.</source>
        <translation>{name} 列混用了 {units}。</translation>
    </message>
    <message>
        <source>Column {name!r} mixes {sides}.</source>
        <translation>{name} 列混用了 {sides}。</translation>
    </message>
    <message>
        <source>Column {name!r} is in {unit}.</source>
        <translation>{name} 列的单位是 {unit}。</translation>
    </message>
    <message>
        <source>Column {name!r} holds percentages: 50% is read as 0.5.</source>
        <translation>{name} 列是百分比：50% 按 0.5 读取。</translation>
    </message>
    <message>
        <source>{cell}, which could be {with_point} or {with_comma}. Write the numbers without thousands separators, or with two decimals.</source>
        <translation>{cell}，它可能是 {with_point}，也可能是 {with_comma}。请去掉千位分隔符，或保留两位小数。</translation>
    </message>
    <message>
        <source>{cell}: its comma is read as marking thousands.</source>
        <translation>{cell}：其中的逗号按千位分隔符读取。</translation>
    </message>
    <message>
        <source>In column {name!r}, amounts marked CR are read as negative.</source>
        <translation>在 {name} 列中，标有 CR 的金额按负数读取。</translation>
    </message>
    <message>
        <source>In column {name!r}, amounts marked DR are read as negative.</source>
        <translation>在 {name} 列中，标有 DR 的金额按负数读取。</translation>
    </message>
    <message>
        <source>Column {name!r} has no value in some of its rows.</source>
        <translation>列 {name} 在部分行中没有值。</translation>
    </message>
    <message>
        <source>{cell}. Such note marks are left out.</source>
        <translation>{cell}。这类注释标记已略去。</translation>
    </message>
    <message>
        <source>Column {name!r} has {cell!r} on line {line}</source>
        <translation>{name} 列的第 {line} 行是 {cell}</translation>
    </message>
    <message>
        <source>a title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>There is no header row, so the columns are numbered.</source>
        <translation>没有表头行，因此各列按序号命名。</translation>
    </message>
    <message>
        <source>a row of units</source>
        <translation>单位行</translation>
    </message>
    <message>
        <source>a row of column numbers</source>
        <translation>列号行</translation>
    </message>
    <message>
        <source>Line {line} has fewer cells than the header; the rest are empty.</source>
        <translation>第 {line} 行的单元格比表头少，其余视为空。</translation>
    </message>
    <message>
        <source>a footer</source>
        <translation>表尾</translation>
    </message>
    <message>
        <source>the header again</source>
        <translation>重复的表头</translation>
    </message>
    <message>
        <source>a ruled line</source>
        <translation>分隔线</translation>
    </message>
    <message>
        <source>More than one column is named {name!r}.</source>
        <translation>有多列名为 {name}。</translation>
    </message>
    <message>
        <source>Line {line} may be a header or a row of data.</source>
        <translation>第 {line} 行可能是表头，也可能是数据。</translation>
    </message>
    <message>
        <source>Line {line} is {reason} and was left out: {cells}</source>
        <translation>第 {line} 行是{reason}，已略去：{cells}</translation>
    </message>
    <message>
        <source>{name} has {cells} cells on line {line}, but {width} in its header on line {header_line}.</source>
        <translation>{name} 的第 {line} 行有 {cells} 个单元格，但第 {header_line} 行的表头有 {width} 个。</translation>
    </message>
    <message>
        <source>Put quotation marks around a value that contains the separator.</source>
        <translation>请给含有分隔符的值加上引号。</translation>
    </message>
    <message>
        <source>Line {line} may have a number that a comma splits in two.</source>
        <translation>第 {line} 行可能有一个数字被逗号分成了两半。</translation>
    </message>
    <message>
        <source>a balance</source>
        <translation>余额</translation>
    </message>
    <message>
        <source>a total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>The total on line {line} is not the sum of its rows.</source>
        <translation>第 {line} 行的合计不等于各行之和。</translation>
    </message>
    <message>
        <source>Line {line}, {label!r}, is a balance, which may or may not belong in a total.</source>
        <translation>第 {line} 行（{label}）是余额，无法确定是否应计入合计。</translation>
    </message>
    <message>
        <source>Line {line}, {label!r}, stands below the table and may be no part of it.</source>
        <translation>第 {line} 行（{label}）位于表格下方，可能不属于该表。</translation>
    </message>
    <message>
        <source>Line {line}, {label!r}, may be a total or a row of data: its label and its figures disagree.</source>
        <translation>第 {line} 行（{label}）可能是合计，也可能是数据：其标签与数字不符。</translation>
    </message>
    <message>
        <source>Its rows start on line {start}.</source>
        <translation>数据从第 {start} 行开始。</translation>
    </message>
    <message>
        <source>Line {line} may be a total or a row of data.</source>
        <translation>第 {line} 行可能是合计，也可能是数据。</translation>
    </message>
    <message>
        <source>The sheet holds several tables ({parts}), and this is only the first.</source>
        <translation>工作表中有多个表格（{parts}），这只是第一个。</translation>
    </message>
    <message>
        <source>Name no sheet.</source>
        <translation>请不要指定工作表。</translation>
    </message>
    <message>
        <source>{name} has no sheet {sheet!r} with anything in it.</source>
        <translation>{name} 中没有含内容的工作表 {sheet}。</translation>
    </message>
    <message>
        <source>This is the sheet {sheet!r} of: {sheets}.</source>
        <translation>这是工作表 {sheet}，全部工作表为：{sheets}。</translation>
    </message>
    <message>
        <source>{name} has no column {column!r}.</source>
        <translation>{name} 没有 {column} 列。</translation>
    </message>
    <message>
        <source>{name} cannot be added up.</source>
        <translation>无法对 {name} 求和。</translation>
    </message>
    <message>
        <source>Correct the file and try again.</source>
        <translation>请更正文件后重试。</translation>
    </message>
    <message>
        <source>{problem} Column {column!r} holds text, such as {text!r} on line {line}.</source>
        <translation>{problem}{column} 列含有文本，例如第 {line} 行的 {text}。</translation>
    </message>
    <message>
        <source>Choose a column of numbers.</source>
        <translation>请选择数字列。</translation>
    </message>
    <message>
        <source>{name} needs more memory than there is.</source>
        <translation>{name} 所需的内存超出了现有内存。</translation>
    </message>
    <message>
        <source>File name too long</source>
        <translation>文件名过长</translation>
    </message>
    <message>
        <source>Is a directory</source>
        <translation>这是文件夹</translation>
    </message>
    <message>
        <source>No space left on device</source>
        <translation>磁盘空间不足</translation>
    </message>
    <message>
        <source>No such file or directory</source>
        <translation>文件或文件夹不存在</translation>
    </message>
    <message>
        <source>Not a directory</source>
        <translation>这不是文件夹</translation>
    </message>
    <message>
        <source>Permission denied</source>
        <translation>没有权限</translation>
    </message>
    <message>
        <source>Read-only file system</source>
        <translation>文件系统为只读</translation>
    </message>
    <message>
        <source>hard to make out in the scan</source>
        <translation>扫描件中难以辨认</translation>
    </message>
    <message>
        <source>not a whole date</source>
        <translation>不是完整的日期</translation>
    </message>
    <message>
        <source>day and month may be swapped</source>
        <translation>日和月可能颠倒</translation>
    </message>
    <message>
        <source>not an amount</source>
        <translation>不是金额</translation>
    </message>
    <message>
        <source>its separator may mark thousands or decimals</source>
        <translation>分隔符可能是千位分隔符，也可能是小数点</translation>
    </message>
    <message>
        <source>Rule {rule_id} has no check {name!r}.</source>
        <translation>规则 {rule_id} 没有检查 {name}。</translation>
    </message>
    <message>
        <source>`thrice memory checks` lists them.</source>
        <translation>可在“记忆”页面查看它的检查。</translation>
    </message>
    <message>
        <source>This task has no single answer.</source>
        <translation>这个任务没有唯一的答案。</translation>
    </message>
    <message>
        <source>Correct it in a sentence, or give it a check.</source>
        <translation>请用一句话纠正它，或给它加一项检查。</translation>
    </message>
    <message>
        <source>A review has no result to correct.</source>
        <translation>审阅没有可纠正的结果。</translation>
    </message>
    <message>
        <source>Review it from another angle.</source>
        <translation>请换个角度审阅。</translation>
    </message>
    <message>
        <source>The folder {folder} is gone.</source>
        <translation>文件夹 {folder} 已不存在。</translation>
    </message>
    <message>
        <source>Put it back, and try again.</source>
        <translation>请把它放回原处，然后重试。</translation>
    </message>
    <message>
        <source>Run {run_id} is no follow-up.</source>
        <translation>任务 {run_id} 不是后续任务。</translation>
    </message>
    <message>
        <source>Correct it instead.</source>
        <translation>请改为纠正它。</translation>
    </message>
    <message>
        <source>The right answer goes with a thumb down.</source>
        <translation>正确答案要和差评一起提交。</translation>
    </message>
    <message>
        <source>Rate it down.</source>
        <translation>请给它差评。</translation>
    </message>
    <message>
        <source>answer</source>
        <translation>答案</translation>
    </message>
    <message>
        <source>The text is too long to learn from.</source>
        <translation>文本太长，无法从中学习。</translation>
    </message>
    <message>
        <source>Give a typical part of it.</source>
        <translation>请提供有代表性的一部分。</translation>
    </message>
    <message>
        <source>correction</source>
        <translation>纠正</translation>
    </message>
    <message>
        <source>The {what} is empty.</source>
        <translation>{what}为空。</translation>
    </message>
    <message>
        <source>Say what should be different.</source>
        <translation>请说明哪里应该不同。</translation>
    </message>
    <message>
        <source>The {what} is longer than {limit:,} characters.</source>
        <translation>{what}超过了 {limit} 个字符。</translation>
    </message>
    <message>
        <source>Give one point at a time, or add long text to the library.</source>
        <translation>请一次只提一点，或把长文本添加到资料库。</translation>
    </message>
    <message>
        <source>The rule could not be kept. {reason}</source>
        <translation>未能保存这条规则。{reason}</translation>
    </message>
    <message>
        <source>Choose a file in a folder that exists and has room.</source>
        <translation>请选择存在且空间足够的文件夹中的文件。</translation>
    </message>
    <message>
        <source>{path} cannot be written: {reason}.</source>
        <translation>无法写入 {path}：{reason}。</translation>
    </message>
    <message>
        <source>it took over {seconds:g} s</source>
        <translation>耗时超过 {seconds} 秒</translation>
    </message>
    <message>
        <source>The query failed: {problem}.</source>
        <translation>查询失败：{problem}。</translation>
    </message>
    <message>
        <source>it selects nothing</source>
        <translation>它没有选出任何内容</translation>
    </message>
    <message>
        <source>it gives too many rows</source>
        <translation>得到的行太多</translation>
    </message>
    <message>
        <source>Choose a file that a job was exported to.</source>
        <translation>请选择由例行任务导出的文件。</translation>
    </message>
    <message>
        <source>reads</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>writes</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>One file is given for two of the job&apos;s.</source>
        <translation>例行任务的两个文件被指定成了同一个。</translation>
    </message>
    <message>
        <source>Give each its own.</source>
        <translation>请分别指定。</translation>
    </message>
    <message>
        <source>Run {run_id} did not meet its goal.</source>
        <translation>任务 {run_id} 没有达成目标。</translation>
    </message>
    <message>
        <source>Save one that did.</source>
        <translation>请保存已达成目标的任务。</translation>
    </message>
    <message>
        <source>Run {run_id} has no script to keep.</source>
        <translation>任务 {run_id} 没有可保留的脚本。</translation>
    </message>
    <message>
        <source>A job is made from a single goal that a script met by reading files.</source>
        <translation>例行任务只能来自单个目标，且该目标由读取文件的脚本完成。</translation>
    </message>
    <message>
        <source>Use up to {limit} visible characters.</source>
        <translation>请使用不超过 {limit} 个可见字符。</translation>
    </message>
    <message>
        <source>{name!r} cannot name a job.</source>
        <translation>{name} 不能用作例行任务的名称。</translation>
    </message>
    <message>
        <source>There is a job {name!r} already.</source>
        <translation>已有例行任务 {name}。</translation>
    </message>
    <message>
        <source>Replace it, or use another name.</source>
        <translation>请替换它，或改用其他名称。</translation>
    </message>
    <message>
        <source>The job {name!r} {verb} {count:file|files}, not {given}.</source>
        <translation>例行任务 {name} {verb} {count} 个文件，而不是 {given} 个。</translation>
    </message>
    <message>
        <source>Give one for each of: {paths}.</source>
        <translation>请为以下每项各指定一个：{paths}。</translation>
    </message>
    <message>
        <source>{output!r} cannot name a result.</source>
        <translation>{output} 不能用作结果的名称。</translation>
    </message>
    <message>
        <source>Name a file inside the folder.</source>
        <translation>请指定文件夹内的文件。</translation>
    </message>
    <message>
        <source>Only a weekly or monthly run has a day.</source>
        <translation>只有每周或每月运行才能指定日期。</translation>
    </message>
    <message>
        <source>Leave the day out.</source>
        <translation>请去掉日期。</translation>
    </message>
    <message>
        <source>That is no schedule: {problem}.</source>
        <translation>这不是有效的时间安排：{problem}。</translation>
    </message>
    <message>
        <source>Give a time such as 17:30, and a day such as monday or 15.</source>
        <translation>请给出时间（如 17:30）和日期（如 monday 或 15）。</translation>
    </message>
    <message>
        <source>The job reads {name}, which is not in {place}.</source>
        <translation>例行任务要读取 {name}，但 {place} 中没有它。</translation>
    </message>
    <message>
        <source>Put it there, or let the job run when a file arrives.</source>
        <translation>请把它放进去，或改为在有新文件时运行。</translation>
    </message>
    <message>
        <source>Give the names&apos; pattern without a folder, such as bank-*.csv.</source>
        <translation>请只写文件名的模式，不带文件夹，如 bank-*.csv。</translation>
    </message>
    <message>
        <source>{pattern!r} cannot match a file&apos;s name.</source>
        <translation>{pattern} 无法匹配文件名。</translation>
    </message>
    <message>
        <source>The job {job!r} has no folder.</source>
        <translation>例行任务 {job} 没有文件夹。</translation>
    </message>
    <message>
        <source>Choose one for it to run in.</source>
        <translation>请选择一个让它运行的文件夹。</translation>
    </message>
    <message>
        <source>a week has seven days</source>
        <translation>一周只有七天</translation>
    </message>
    <message>
        <source>the time is local, and takes no zone</source>
        <translation>时间是本地时间，不带时区</translation>
    </message>
    <message>
        <source>{folder} cannot be watched: {reason}.</source>
        <translation>无法监视 {folder}：{reason}。</translation>
    </message>
    <message>
        <source>Connect its drive, or choose another folder.</source>
        <translation>请连接它所在的驱动器，或选择其他文件夹。</translation>
    </message>
    <message>
        <source>{path} was written by a newer Thrice (format {version}).</source>
        <translation>{path} 由更新版本的 Thrice 写入（格式 {version}）。</translation>
    </message>
    <message>
        <source>Upgrade Thrice, or set THRICE_HOME to another folder.</source>
        <translation>请升级 Thrice，或将 THRICE_HOME 设为其他文件夹。</translation>
    </message>
    <message>
        <source>What you erased is gone from Thrice, but is still on disk in {path}, because another program is reading that file.</source>
        <translation>你抹除的内容已从 Thrice 中移除，但由于另一个程序正在读取 {path}，这些内容仍留在磁盘上的该文件中。</translation>
    </message>
    <message>
        <source>Close that program. Thrice finishes erasing at its next write or start.</source>
        <translation>请关闭那个程序。Thrice 会在下次写入或启动时完成抹除。</translation>
    </message>
    <message>
        <source>The journal {path} was moved or deleted while Thrice was using it.</source>
        <translation>数据库 {path} 在 Thrice 使用期间被移动或删除了。</translation>
    </message>
    <message>
        <source>Put the data folder back or connect its drive, then start Thrice again.</source>
        <translation>请把数据文件夹放回原处或连接其所在的磁盘，然后重新启动 Thrice。</translation>
    </message>
    <message>
        <source>a part of it could not be read</source>
        <translation>有一部分无法读取</translation>
    </message>
    <message>
        <source>The journal {path} is damaged: {reason}.</source>
        <translation>数据库 {path} 已损坏：{reason}。</translation>
    </message>
    <message>
        <source>Start Thrice again. It will set the file aside and save what can be read.</source>
        <translation>请重新启动 Thrice。它会另行保存该文件，并抢救可读的内容。</translation>
    </message>
    <message>
        <source>Thrice has been closed.</source>
        <translation>Thrice 已关闭。</translation>
    </message>
    <message>
        <source>Open it again.</source>
        <translation>请重新打开。</translation>
    </message>
    <message>
        <source>it holds bytes that make no sense</source>
        <translation>其中含有无法识别的字节</translation>
    </message>
    <message>
        <source>Free some disk space, correct the folder&apos;s permissions, or set THRICE_HOME.</source>
        <translation>请腾出磁盘空间、修正文件夹的权限，或设置 THRICE_HOME。</translation>
    </message>
    <message>
        <source>Another program is writing to it. Let that finish, and try again.</source>
        <translation>另一个程序正在写入它。请等其完成后重试。</translation>
    </message>
    <message>
        <source>The journal {path} cannot be used: {error}.</source>
        <translation>无法使用数据库 {path}：{error}。</translation>
    </message>
    <message>
        <source>Its script quoted a memory that was forgotten.</source>
        <translation>它的脚本引用了一条已抹除的记忆。</translation>
    </message>
    <message>
        <source>The record of run {run_id} cannot be read.</source>
        <translation>无法读取任务 {run_id} 的记录。</translation>
    </message>
    <message>
        <source>Restore a backup, or erase it with `thrice runs delete {run_id}`.</source>
        <translation>请恢复备份，或在侧栏中删除任务 {run_id}。</translation>
    </message>
    <message>
        <source>Run {run_id} is still running.</source>
        <translation>任务 {run_id} 仍在运行。</translation>
    </message>
    <message>
        <source>Wait for it, or stop it.</source>
        <translation>请等它结束，或将其停止。</translation>
    </message>
    <message>
        <source>There is no run {run_id!r}.</source>
        <translation>没有任务 {run_id}。</translation>
    </message>
    <message>
        <source>`thrice runs` lists them.</source>
        <translation>侧栏中列出了所有任务。</translation>
    </message>
    <message>
        <source>Thrice ended before this task did.</source>
        <translation>此任务尚未结束，Thrice 就退出了。</translation>
    </message>
    <message>
        <source>{value!r} is not a choice.</source>
        <translation>{value} 不是可选的值。</translation>
    </message>
    <message>
        <source>The search index needs hard links, which the disk of {folder} does not have.</source>
        <translation>搜索索引需要硬链接，而 {folder} 所在的磁盘不支持。</translation>
    </message>
    <message>
        <source>Move the data folder from exFAT, FAT or a network share to this computer&apos;s own disk, and set THRICE_HOME to it. No memory is lost.</source>
        <translation>请把数据文件夹从 exFAT、FAT 或网络共享移到本机磁盘，并把 THRICE_HOME 指向它。记忆不会丢失。</translation>
    </message>
    <message>
        <source>The search index in {folder} cannot be used: {error}.</source>
        <translation>无法使用 {folder} 中的搜索索引：{error}。</translation>
    </message>
    <message>
        <source>Close any backup, sync or antivirus program that holds the folder, or correct its permissions. No memory is lost.</source>
        <translation>请关闭占用该文件夹的备份、同步或杀毒程序，或更正其权限。记忆不会丢失。</translation>
    </message>
    <message>
        <source>Free some disk space or correct the folder&apos;s permissions. No memory is lost.</source>
        <translation>请腾出磁盘空间或修正文件夹的权限。记忆不会丢失。</translation>
    </message>
    <message>
        <source>The last writes never reached the disk</source>
        <translation>最后的写入未能存入磁盘</translation>
    </message>
    <message>
        <source>Indexing words</source>
        <translation>正在建立词语索引</translation>
    </message>
    <message>
        <source>The vectors in {folder} are damaged again and again.</source>
        <translation>{folder} 中的向量反复损坏。</translation>
    </message>
    <message>
        <source>Check the disk, then run `thrice memory rebuild`.</source>
        <translation>请检查磁盘，然后在“记忆”页的“更多”中重建搜索索引。</translation>
    </message>
    <message>
        <source>Embedding</source>
        <translation>正在生成向量</translation>
    </message>
    <message>
        <source>The memory is unchanged.</source>
        <translation>记忆没有变动。</translation>
    </message>
    <message>
        <source>Memory {entry_id} was not superseded.</source>
        <translation>记忆 {entry_id} 没有被取代。</translation>
    </message>
    <message>
        <source>There is nothing to undo.</source>
        <translation>没有可撤销的内容。</translation>
    </message>
    <message>
        <source>There is no open conflict {conflict_id}.</source>
        <translation>没有未解决的冲突 {conflict_id}。</translation>
    </message>
    <message>
        <source>`thrice memory conflicts` lists them.</source>
        <translation>“记忆”页的“冲突”中列出了全部冲突。</translation>
    </message>
    <message>
        <source>There is no memory {memory_id!r}.</source>
        <translation>没有记忆 {memory_id}。</translation>
    </message>
    <message>
        <source>`thrice memory list` shows them.</source>
        <translation>“记忆”页列出了全部记忆。</translation>
    </message>
    <message>
        <source>Check its name and permissions.</source>
        <translation>请检查其名称和权限。</translation>
    </message>
    <message>
        <source>Line {number}: {problem}.</source>
        <translation>第 {number} 行：{problem}。</translation>
    </message>
    <message>
        <source>Line {number}: {error}</source>
        <translation>第 {number} 行：{error}</translation>
    </message>
    <message>
        <source>Line {number}: It holds a value that cannot be stored.</source>
        <translation>第 {number} 行：含有无法存储的值。</translation>
    </message>
    <message>
        <source>It is not valid JSON in UTF-8.</source>
        <translation>它不是有效的 UTF-8 JSON。</translation>
    </message>
    <message>
        <source>It is from a newer Thrice.</source>
        <translation>它来自更新版本的 Thrice。</translation>
    </message>
    <message>
        <source>{namespace!r} cannot name a namespace.</source>
        <translation>{namespace} 不能用作命名空间的名称。</translation>
    </message>
    <message>
        <source>Use some visible characters.</source>
        <translation>请使用可见字符。</translation>
    </message>
    <message>
        <source>The namespace&apos;s name is too long.</source>
        <translation>命名空间的名称太长。</translation>
    </message>
    <message>
        <source>Choose a shorter one.</source>
        <translation>请选一个短些的。</translation>
    </message>
    <message>
        <source>The text is empty.</source>
        <translation>文本为空。</translation>
    </message>
    <message>
        <source>The text is over {limit:,} characters. Import it as a document.</source>
        <translation>文本超过了 {limit} 个字符。请将它作为文档导入。</translation>
    </message>
    <message>
        <source>The text holds binary data or broken characters.</source>
        <translation>文本含有二进制数据或损坏的字符。</translation>
    </message>
    <message>
        <source>It was known already.</source>
        <translation>已有这条内容。</translation>
    </message>
    <message>
        <source>It may contradict {memory_id}.</source>
        <translation>它可能与 {memory_id} 矛盾。</translation>
    </message>
    <message>
        <source>A passage belongs with its file.</source>
        <translation>片段须与其文件在一起。</translation>
    </message>
    <message>
        <source>Import the file there instead.</source>
        <translation>请改为在那里导入该文件。</translation>
    </message>
    <message>
        <source>Indexing</source>
        <translation>正在建立索引</translation>
    </message>
    <message>
        <source>Importing {count:file|files}</source>
        <translation>正在导入 {count} 个文件</translation>
    </message>
    <message>
        <source>It is a picture with no text.</source>
        <translation>这是一张没有文字的图片。</translation>
    </message>
    <message>
        <source>It holds a private key or a token.</source>
        <translation>其中含有私钥或令牌。</translation>
    </message>
    <message>
        <source>`thrice library list` shows what is there.</source>
        <translation>“资料库”页列出了现有内容。</translation>
    </message>
    <message>
        <source>There is nothing to import.</source>
        <translation>没有可导入的内容。</translation>
    </message>
    <message>
        <source>Name a file or a folder.</source>
        <translation>请指定文件或文件夹。</translation>
    </message>
    <message>
        <source>{path} was not added by itself.</source>
        <translation>{path} 不是单独添加的。</translation>
    </message>
    <message>
        <source>{name} is not in the library of {namespace!r}.</source>
        <translation>{name} 不在 {namespace} 的资料库中。</translation>
    </message>
    <message>
        <source>You removed it.</source>
        <translation>你已将它移除。</translation>
    </message>
    <message>
        <source>Looking for files</source>
        <translation>正在查找文件</translation>
    </message>
    <message>
        <source>{path!r} is not a path.</source>
        <translation>{path} 不是路径。</translation>
    </message>
    <message>
        <source>The name {path} is not valid text.</source>
        <translation>名称 {path} 不是有效的文本。</translation>
    </message>
    <message>
        <source>A .gitignore or .thriceignore file lists it.</source>
        <translation>它列在 .gitignore 或 .thriceignore 文件中。</translation>
    </message>
    <message>
        <source>Its name suggests secrets.</source>
        <translation>从名称看可能含有机密。</translation>
    </message>
    <message>
        <source>It is hidden.</source>
        <translation>它是隐藏的。</translation>
    </message>
    <message>
        <source>{root} holds more than {limit:,} files.</source>
        <translation>{root} 中的文件超过 {limit} 个。</translation>
    </message>
    <message>
        <source>Add folders inside it instead.</source>
        <translation>请改为添加其中的子文件夹。</translation>
    </message>
    <message>
        <source>Its name is not valid text. Rename it.</source>
        <translation>它的名称不是有效的文本。请重命名。</translation>
    </message>
    <message>
        <source>The folder cannot be opened: {reason}. Check its permissions.</source>
        <translation>无法打开文件夹：{reason}。请检查其权限。</translation>
    </message>
    <message>
        <source>It is a link, and links are not followed.</source>
        <translation>它是链接，而链接不会被跟随。</translation>
    </message>
    <message>
        <source>It is temporary, or made by a program for its own use.</source>
        <translation>它是临时文件，或是程序生成供自己使用的。</translation>
    </message>
    <message>
        <source>It is a binary file: a drawing, a sound or a video.</source>
        <translation>这是二进制文件：图形、声音或视频。</translation>
    </message>
    <message>
        <source>The drive of {root} seems to be away. Its passages are kept.</source>
        <translation>{root} 所在的驱动器似乎未连接。其片段仍会保留。</translation>
    </message>
    <message>
        <source>{name} was deleted or moved.</source>
        <translation>{name} 已被删除或移动。</translation>
    </message>
    <message>
        <source>{root} cannot be opened: {reason}. Its passages are kept.</source>
        <translation>无法打开 {root}：{reason}。其片段仍会保留。</translation>
    </message>
    <message>
        <source>Say what is to be remembered.</source>
        <translation>请说明要记住什么。</translation>
    </message>
    <message>
        <source>A task may propose {limit} changes to memory at most.</source>
        <translation>一个任务最多可提议 {limit} 项记忆更改。</translation>
    </message>
    <message>
        <source>There is no open proposal {number}.</source>
        <translation>没有待处理的提议 {number}。</translation>
    </message>
    <message>
        <source>Choose one that is listed.</source>
        <translation>请选择列出的一项。</translation>
    </message>
    <message>
        <source>Proposal {proposal_id} cannot be reworded.</source>
        <translation>提议 {proposal_id} 无法改写。</translation>
    </message>
    <message>
        <source>Accept it as it is.</source>
        <translation>请按原样接受。</translation>
    </message>
    <message>
        <source>It was not stored. {reason}</source>
        <translation>未能保存。{reason}</translation>
    </message>
    <message>
        <source>Dismiss the proposal.</source>
        <translation>请拒绝该提议。</translation>
    </message>
    <message>
        <source>answers a matching question</source>
        <translation>回答了相似的问题</translation>
    </message>
    <message>
        <source>fits the date</source>
        <translation>日期相符</translation>
    </message>
    <message>
        <source>{why}; cut to fit</source>
        <translation>{why}；已截短</translation>
    </message>
    <message>
        <source>a later entry may contradict it</source>
        <translation>可能与较新的条目矛盾</translation>
    </message>
    <message>
        <source>may correct an earlier entry</source>
        <translation>可能纠正了较早的条目</translation>
    </message>
    <message>
        <source>matches {words}</source>
        <translation>匹配 {words}</translation>
    </message>
    <message>
        <source>close in meaning</source>
        <translation>语义相近</translation>
    </message>
    <message>
        <source>loosely related</source>
        <translation>略有关联</translation>
    </message>
    <message>
        <source>next to a match</source>
        <translation>紧邻匹配的内容</translation>
    </message>
    <message>
        <source>; </source>
        <translation>；</translation>
    </message>
    <message>
        <source>{path} exists already.</source>
        <translation>{path} 已存在。</translation>
    </message>
    <message>
        <source>Packing {member}</source>
        <translation>正在打包 {member}</translation>
    </message>
    <message>
        <source>Free some space, or choose another folder.</source>
        <translation>请腾出一些空间，或选择其他文件夹。</translation>
    </message>
    <message>
        <source>{name} has an adapter, which a bundle cannot hold.</source>
        <translation>{name} 带有适配器，离线包无法包含它。</translation>
    </message>
    <message>
        <source>The weights of {name} cannot be read from Ollama&apos;s folder.</source>
        <translation>无法从 Ollama 的文件夹读取 {name} 的权重。</translation>
    </message>
    <message>
        <source>Make the bundle on Ollama&apos;s computer, as a user who may read its models.</source>
        <translation>请在运行 Ollama 的电脑上，以有权读取其模型的用户身份制作离线包。</translation>
    </message>
    <message>
        <source>it holds no embedder</source>
        <translation>其中没有嵌入模型</translation>
    </message>
    <message>
        <source>it was packed again with compression</source>
        <translation>它被重新压缩打包过</translation>
    </message>
    <message>
        <source>{file} was made by a newer Thrice.</source>
        <translation>{file} 由更新版本的 Thrice 制作。</translation>
    </message>
    <message>
        <source>There is no room to unpack {file}.</source>
        <translation>没有足够的空间解压 {file}。</translation>
    </message>
    <message>
        <source>Free some disk space.</source>
        <translation>请腾出磁盘空间。</translation>
    </message>
    <message>
        <source>{filename!r} lies outside it</source>
        <translation>{filename} 位于包外</translation>
    </message>
    <message>
        <source>Unpacking {name}</source>
        <translation>正在解压 {name}</translation>
    </message>
    <message>
        <source>{file} is not a whole Thrice bundle: {reason}.</source>
        <translation>{file} 不是完整的 Thrice 离线包：{reason}。</translation>
    </message>
    <message>
        <source>Copy it again, or make a new one.</source>
        <translation>请重新复制，或重新制作一个。</translation>
    </message>
    <message>
        <source>Correct its name or permissions.</source>
        <translation>请更正其名称或权限。</translation>
    </message>
    <message>
        <source>{file} cannot be unpacked: {reason}.</source>
        <translation>无法解压 {file}：{reason}。</translation>
    </message>
    <message>
        <source>The model&apos;s reply is not the JSON that it was asked for.</source>
        <translation>模型的回复不是所要求的 JSON。</translation>
    </message>
    <message>
        <source>its process ended, perhaps for lack of memory</source>
        <translation>其进程已结束，可能是因为内存不足</translation>
    </message>
    <message>
        <source>install it from https://aka.ms/vs/17/release/vc_redist.x64.exe</source>
        <translation>请从 https://aka.ms/vs/17/release/vc_redist.x64.exe 安装</translation>
    </message>
    <message>
        <source>PyTorch needs the Visual C++ runtime: {url}</source>
        <translation>PyTorch 需要 Visual C++ 运行库：{url}</translation>
    </message>
    <message>
        <source>The embedder {name} is not on this computer.</source>
        <translation>这台电脑上没有嵌入模型 {name}。</translation>
    </message>
    <message>
        <source>`thrice memory embedder {name}` downloads it.</source>
        <translation>可在“设置”的“学习”中下载 {name}。</translation>
    </message>
    <message>
        <source>The embedder {name} failed: {error}.</source>
        <translation>嵌入模型 {name} 出错：{error}。</translation>
    </message>
    <message>
        <source>Try again, or choose another with `thrice memory embedder NAME`.</source>
        <translation>请重试，或在“记忆检索设置”中选择其他模型。</translation>
    </message>
    <message>
        <source>Ollama has no model {model}.</source>
        <translation>Ollama 中没有模型 {model}。</translation>
    </message>
    <message>
        <source>`thrice models pull {model}` gets it.</source>
        <translation>可在“设置”的“模型”中下载 {model}。</translation>
    </message>
    <message>
        <source>{model} gave no vectors.</source>
        <translation>{model} 没有给出向量。</translation>
    </message>
    <message>
        <source>Choose an embedding model.</source>
        <translation>请选择嵌入模型。</translation>
    </message>
    <message>
        <source>Downloading the embedder</source>
        <translation>正在下载嵌入模型</translation>
    </message>
    <message>
        <source>Check the name and the network, or give a folder that holds the model.</source>
        <translation>请检查名称和网络，或指定含有该模型的文件夹。</translation>
    </message>
    <message>
        <source>{name} cannot be downloaded: {error}.</source>
        <translation>无法下载 {name}：{error}。</translation>
    </message>
    <message>
        <source>{name} holds no safetensors model.</source>
        <translation>{name} 中没有 safetensors 模型。</translation>
    </message>
    <message>
        <source>{source} cannot be used: {problem}.</source>
        <translation>无法使用 {source}：{problem}。</translation>
    </message>
    <message>
        <source>Correct the file, or delete it to go back to the built-in table.</source>
        <translation>请更正该文件，或删除它以恢复内置的模型表。</translation>
    </message>
    <message>
        <source>Loading the model and timing it</source>
        <translation>正在加载模型并计时</translation>
    </message>
    <message>
        <source>Asking it to fill in a form</source>
        <translation>正在让它填写表单</translation>
    </message>
    <message>
        <source>Beginning a reply for it</source>
        <translation>替它写好回复的开头</translation>
    </message>
    <message>
        <source>Giving it a tool</source>
        <translation>给它一个工具</translation>
    </message>
    <message>
        <source>The model&apos;s reply broke off, as it does when a model keeps repeating itself.</source>
        <translation>模型的回复中断了，这通常是因为模型在不断重复。</translation>
    </message>
    <message>
        <source>Try again, or choose a larger model.</source>
        <translation>请重试，或选择更大的模型。</translation>
    </message>
    <message>
        <source>The model&apos;s tool call was malformed.</source>
        <translation>模型的工具调用格式有误。</translation>
    </message>
    <message>
        <source>The model server at {url} is not ready: {message}.</source>
        <translation>{url} 上的模型服务器尚未就绪：{message}。</translation>
    </message>
    <message>
        <source>Wait for it, then try again.</source>
        <translation>请稍候再试。</translation>
    </message>
    <message>
        <source>OLLAMA_HOST is {host!r}, which is not an address.</source>
        <translation>OLLAMA_HOST 的值是 {host}，这不是地址。</translation>
    </message>
    <message>
        <source>Set it to something like 127.0.0.1:11434, or unset it.</source>
        <translation>请将它设为类似 127.0.0.1:11434 的地址，或取消设置。</translation>
    </message>
    <message>
        <source>{address!r} is not an address.</source>
        <translation>{address} 不是地址。</translation>
    </message>
    <message>
        <source>Give one such as 127.0.0.1:1234 or gpu-box:11434.</source>
        <translation>请给出类似 127.0.0.1:1234 或 gpu-box:11434 的地址。</translation>
    </message>
    <message>
        <source>{model} cannot write text.</source>
        <translation>{model} 不能生成文本。</translation>
    </message>
    <message>
        <source>Choose another from `thrice models list`.</source>
        <translation>请在“设置”的“模型”中选择其他模型。</translation>
    </message>
    <message>
        <source>The server at {url} has no language model.</source>
        <translation>{url} 上的服务器没有语言模型。</translation>
    </message>
    <message>
        <source>Load one in that program.</source>
        <translation>请在那个程序中加载一个。</translation>
    </message>
    <message>
        <source>No language model is installed.</source>
        <translation>尚未安装语言模型。</translation>
    </message>
    <message>
        <source>Run `thrice setup`.</source>
        <translation>请打开设置向导。</translation>
    </message>
    <message>
        <source>That needs Ollama, and the server in use is {kind}.</source>
        <translation>这需要 Ollama，而当前使用的服务器是 {kind}。</translation>
    </message>
    <message>
        <source>Manage its models in that program, or choose Ollama with `thrice models host`.</source>
        <translation>请在那个程序中管理模型，或在“设置”中改用 Ollama。</translation>
    </message>
    <message>
        <source>The model server that you chose does not answer at {url}.</source>
        <translation>你选择的模型服务器在 {url} 没有响应。</translation>
    </message>
    <message>
        <source>Start it, or go back to the default in Settings or with `thrice models host --local`.</source>
        <translation>请启动它，或在“设置”中恢复默认。</translation>
    </message>
    <message>
        <source>Ollama does not answer at {url}, and is not installed here.</source>
        <translation>{url} 上的 Ollama 没有响应，本机也未安装。</translation>
    </message>
    <message>
        <source>Run `thrice setup` to install it, or choose a server with `thrice models host`.</source>
        <translation>请在设置向导中安装它，或在“设置”中选择一个服务器。</translation>
    </message>
    <message>
        <source>{program} did not start.</source>
        <translation>{program} 未能启动。</translation>
    </message>
    <message>
        <source>Its log, {log}, should say why.</source>
        <translation>原因应可在其日志 {log} 中找到。</translation>
    </message>
    <message>
        <source>{program} cannot be started: {error}.</source>
        <translation>无法启动 {program}：{error}。</translation>
    </message>
    <message>
        <source>Correct the permissions, or install Ollama again.</source>
        <translation>请修正权限，或重新安装 Ollama。</translation>
    </message>
    <message>
        <source>The server at {url} wants its API key.</source>
        <translation>{url} 上的服务器需要 API 密钥。</translation>
    </message>
    <message>
        <source>Give it in Settings, or with `thrice models host {url} --key`.</source>
        <translation>请在“设置”中为 {url} 填写密钥。</translation>
    </message>
    <message>
        <source>The server at {url} has no model {model}.</source>
        <translation>{url} 上的服务器没有模型 {model}。</translation>
    </message>
    <message>
        <source>Load it there, or choose one from `thrice models list`.</source>
        <translation>请在那里加载它，或在“设置”中另选一个。</translation>
    </message>
    <message>
        <source>The model {model} is not installed.</source>
        <translation>模型 {model} 未安装。</translation>
    </message>
    <message>
        <source>Run `thrice models pull {model}`, or choose one from `thrice models list`.</source>
        <translation>请在“设置”的“模型”中下载 {model}，或选择其他模型。</translation>
    </message>
    <message>
        <source>{name} is a cloud model, so your text would leave this computer.</source>
        <translation>{name} 是云端模型，你的文本会离开这台电脑。</translation>
    </message>
    <message>
        <source>Choose a local one: `thrice models list` shows them.</source>
        <translation>请在“设置”的“模型”中选择本地模型。</translation>
    </message>
    <message>
        <source>The prompt does not fit the context window of {model}.</source>
        <translation>提示词超出了 {model} 的上下文。</translation>
    </message>
    <message>
        <source>Shorten the goal, or raise the context size.</source>
        <translation>请缩短目标，或调高上下文大小。</translation>
    </message>
    <message>
        <source>{model} is too large for the free memory: {reason}.</source>
        <translation>可用内存装不下 {model}：{reason}。</translation>
    </message>
    <message>
        <source>Close other programs, lower the context size, or choose a smaller model.</source>
        <translation>请关闭其他程序、调低上下文大小，或选择更小的模型。</translation>
    </message>
    <message>
        <source>The model&apos;s reply was malformed: {reason}.</source>
        <translation>模型的回复格式有误：{reason}。</translation>
    </message>
    <message>
        <source>The model server cannot use {model} for this: {reason}.</source>
        <translation>模型服务器无法用 {model} 完成此事：{reason}。</translation>
    </message>
    <message>
        <source>Upgrade it, or choose another model.</source>
        <translation>请升级它，或选择其他模型。</translation>
    </message>
    <message>
        <source>The model server is too busy.</source>
        <translation>模型服务器太忙。</translation>
    </message>
    <message>
        <source>Wait for its other work, then try again.</source>
        <translation>请等它完成其他工作后重试。</translation>
    </message>
    <message>
        <source>The model server said: {message}.</source>
        <translation>模型服务器返回：{message}。</translation>
    </message>
    <message>
        <source>Try again, or restart it.</source>
        <translation>请重试，或重启它。</translation>
    </message>
    <message>
        <source>The model server at {url} has gone silent.</source>
        <translation>{url} 上的模型服务器不再响应。</translation>
    </message>
    <message>
        <source>Restart it, then go on.</source>
        <translation>请重启它，然后继续。</translation>
    </message>
    <message>
        <source>The connection to the model server broke before it had finished.</source>
        <translation>与模型服务器的连接在完成前中断了。</translation>
    </message>
    <message>
        <source>Try again. If it recurs, the server may be short of memory: choose a smaller model.</source>
        <translation>请重试。如果再次发生，可能是服务器内存不足：请选择较小的模型。</translation>
    </message>
    <message>
        <source>No model server answers at {url}.</source>
        <translation>{url} 上没有模型服务器响应。</translation>
    </message>
    <message>
        <source>Start it, then try again.</source>
        <translation>请启动它，然后重试。</translation>
    </message>
    <message>
        <source>What answers at {url} is not a model server.</source>
        <translation>在 {url} 响应的不是模型服务器。</translation>
    </message>
    <message>
        <source>Correct the address.</source>
        <translation>请更正地址。</translation>
    </message>
    <message>
        <source>Thrice cannot install Ollama here.</source>
        <translation>Thrice 无法在这里安装 Ollama。</translation>
    </message>
    <message>
        <source>An API key is one line of ASCII characters.</source>
        <translation>API 密钥应是一行 ASCII 字符。</translation>
    </message>
    <message>
        <source>Paste it again.</source>
        <translation>请重新粘贴。</translation>
    </message>
    <message>
        <source>Start it, and check the address and the firewall. Ollama on another computer needs OLLAMA_HOST=0.0.0.0 there.</source>
        <translation>请启动它，并检查地址和防火墙。另一台电脑上的 Ollama 需要在那里设置 OLLAMA_HOST=0.0.0.0。</translation>
    </message>
    <message>
        <source>A bundle&apos;s model has its own name.</source>
        <translation>离线包中的模型自带名称。</translation>
    </message>
    <message>
        <source>Leave the name out.</source>
        <translation>请不要填写名称。</translation>
    </message>
    <message>
        <source>Import a GGUF file of the same model, or a repository whose name ends in -GGUF. llama.cpp&apos;s convert_hf_to_gguf.py makes one.</source>
        <translation>请导入同一模型的 GGUF 文件，或名称以 -GGUF 结尾的仓库。llama.cpp 的 convert_hf_to_gguf.py 可以生成这种文件。</translation>
    </message>
    <message>
        <source>Ollama {version} does not convert safetensors.</source>
        <translation>Ollama {version} 不能转换 safetensors。</translation>
    </message>
    <message>
        <source>Converting {name}, which can take some minutes</source>
        <translation>正在转换 {name}，可能需要几分钟</translation>
    </message>
    <message>
        <source>Ollama ended the import early.</source>
        <translation>Ollama 提前结束了导入。</translation>
    </message>
    <message>
        <source>Handing {name} to Ollama</source>
        <translation>正在把 {name} 交给 Ollama</translation>
    </message>
    <message>
        <source>Free some space in its models folder.</source>
        <translation>请在它的模型文件夹中腾出一些空间。</translation>
    </message>
    <message>
        <source>The model&apos;s file is incomplete.</source>
        <translation>模型文件不完整。</translation>
    </message>
    <message>
        <source>Download it again.</source>
        <translation>请重新下载。</translation>
    </message>
    <message>
        <source>Ollama cannot import this model: {message}.</source>
        <translation>Ollama 无法导入此模型：{message}。</translation>
    </message>
    <message>
        <source>Checking {name}</source>
        <translation>正在校验 {name}</translation>
    </message>
    <message>
        <source>{name} cannot be saved: {reason}.</source>
        <translation>无法保存 {name}：{reason}。</translation>
    </message>
    <message>
        <source>Free some space or correct the folder&apos;s permissions, then try again.</source>
        <translation>请腾出一些空间或修正文件夹的权限，然后重试。</translation>
    </message>
    <message>
        <source>{name} could not be downloaded: {error}.</source>
        <translation>无法下载 {name}：{error}。</translation>
    </message>
    <message>
        <source>Check the network, then try again: it goes on where it stopped.</source>
        <translation>请检查网络后重试，下载会从中断处继续。</translation>
    </message>
    <message>
        <source>Downloading {name}</source>
        <translation>正在下载 {name}</translation>
    </message>
    <message>
        <source>{name} does not match its checksum, so it was deleted.</source>
        <translation>{name} 与其校验和不符，已被删除。</translation>
    </message>
    <message>
        <source>The download needs {size} in {folder}.</source>
        <translation>下载需要 {folder} 中有 {size} 的空间。</translation>
    </message>
    <message>
        <source>Free some space.</source>
        <translation>请腾出一些空间。</translation>
    </message>
    <message>
        <source>Looking for {name} on Hugging Face</source>
        <translation>正在 Hugging Face 上查找 {name}</translation>
    </message>
    <message>
        <source>Hugging Face has no public repository {repository}, and no such folder is here.</source>
        <translation>Hugging Face 上没有公开仓库 {repository}，本机也没有这个文件夹。</translation>
    </message>
    <message>
        <source>Check the name. For a gated model, accept its terms and set HF_TOKEN.</source>
        <translation>请检查名称。如果模型需要授权，请接受其条款并设置 HF_TOKEN。</translation>
    </message>
    <message>
        <source>{repository} is out of reach on Hugging Face: {error}.</source>
        <translation>无法访问 Hugging Face 上的 {repository}：{error}。</translation>
    </message>
    <message>
        <source>Check the name and the network, choose a mirror, or import a file.</source>
        <translation>请检查名称和网络、选择镜像，或导入文件。</translation>
    </message>
    <message>
        <source>Install it from https://ollama.com/download, then try the set-up again.</source>
        <translation>请从 https://ollama.com/download 安装，然后再次运行设置向导。</translation>
    </message>
    <message>
        <source>Install Ollama with Homebrew.</source>
        <translation>用 Homebrew 安装 Ollama。</translation>
    </message>
    <message>
        <source>Install Ollama with winget.</source>
        <translation>用 winget 安装 Ollama。</translation>
    </message>
    <message>
        <source>Ollama&apos;s GPU build</source>
        <translation>Ollama 的 GPU 版本</translation>
    </message>
    <message>
        <source>Install {what} from conda-forge into {folder}.</source>
        <translation>从 conda-forge 将 {what} 安装到 {folder}。</translation>
    </message>
    <message>
        <source>Download Ollama from its makers (up to 2 GB, checksummed) into {folder}.</source>
        <translation>从官方下载 Ollama（最大 2 GB，经校验）到 {folder}。</translation>
    </message>
    <message>
        <source>Installing Ollama with {program}</source>
        <translation>正在用 {program} 安装 Ollama</translation>
    </message>
    <message>
        <source>The installation ended, but left no Ollama program.</source>
        <translation>安装已结束，但没有找到 Ollama 程序。</translation>
    </message>
    <message>
        <source>{command} cannot be run: {error}.</source>
        <translation>无法运行 {command}：{error}。</translation>
    </message>
    <message>
        <source>{tool} could not install Ollama: {reason}</source>
        <translation>{tool} 未能安装 Ollama：{reason}</translation>
    </message>
    <message>
        <source>Ollama&apos;s release lists no checksum for {name}.</source>
        <translation>Ollama 的发行版没有列出 {name} 的校验和。</translation>
    </message>
    <message>
        <source>{text!r} is not a mirror&apos;s address.</source>
        <translation>{text} 不是镜像地址。</translation>
    </message>
    <message>
        <source>Give one such as https://mirror.example.org.</source>
        <translation>请给出类似 https://mirror.example.org 的地址。</translation>
    </message>
    <message>
        <source>Ollama cannot download from a path such as {text}.</source>
        <translation>Ollama 无法从 {text} 这样的路径下载。</translation>
    </message>
    <message>
        <source>Give only the mirror&apos;s host, and its port if it has one.</source>
        <translation>请只给出镜像的主机名，如有端口也请写上。</translation>
    </message>
    <message>
        <source>{name!r} cannot name a model.</source>
        <translation>{name} 不能用作模型名称。</translation>
    </message>
    <message>
        <source>Use letters, digits and . _ -</source>
        <translation>请使用字母、数字和 . _ -</translation>
    </message>
    <message>
        <source>A model {name} is installed already.</source>
        <translation>已安装名为 {name} 的模型。</translation>
    </message>
    <message>
        <source>{name!r} is not a model&apos;s name.</source>
        <translation>{name} 不是模型名称。</translation>
    </message>
    <message>
        <source>Give one such as qwen3.5:4b.</source>
        <translation>请给出类似 qwen3.5:4b 的名称。</translation>
    </message>
    <message>
        <source>Looking for {name}</source>
        <translation>正在查找 {name}</translation>
    </message>
    <message>
        <source>The download of {name} broke off.</source>
        <translation>{name} 的下载中断了。</translation>
    </message>
    <message>
        <source>Try again: it goes on where it stopped.</source>
        <translation>请重试，下载会从中断处继续。</translation>
    </message>
    <message>
        <source>Ollama cannot store {name}: {reason}.</source>
        <translation>Ollama 无法存储 {name}：{reason}。</translation>
    </message>
    <message>
        <source>Free some space in its models folder, or move that with OLLAMA_MODELS.</source>
        <translation>请在它的模型文件夹中腾出一些空间，或用 OLLAMA_MODELS 更改该文件夹的位置。</translation>
    </message>
    <message>
        <source>{name} needs a newer Ollama.</source>
        <translation>{name} 需要更新版本的 Ollama。</translation>
    </message>
    <message>
        <source>Upgrade it, or choose another.</source>
        <translation>请升级 Ollama，或选择其他模型。</translation>
    </message>
    <message>
        <source>Ollama&apos;s library has no model {name}.</source>
        <translation>Ollama 模型库中没有模型 {name}。</translation>
    </message>
    <message>
        <source>Check the name at https://ollama.com/library, or take the recommended model.</source>
        <translation>请在 https://ollama.com/library 核对名称，或使用推荐的模型。</translation>
    </message>
    <message>
        <source>Ollama&apos;s library is out of reach: {reason}.</source>
        <translation>无法访问 Ollama 模型库：{reason}。</translation>
    </message>
    <message>
        <source>Check the network, choose a mirror, or import a model with `thrice setup --from HF_REPO_OR_PATH`.</source>
        <translation>请检查网络、选择镜像，或从文件或 Hugging Face 导入模型。</translation>
    </message>
    <message>
        <source>{source} holds no model that Ollama can import.</source>
        <translation>{source} 中没有 Ollama 能导入的模型。</translation>
    </message>
    <message>
        <source>It needs one whole GGUF file, or safetensors weights with config.json.</source>
        <translation>需要一个完整的 GGUF 文件，或带 config.json 的 safetensors 权重。</translation>
    </message>
    <message>
        <source>There is no file or folder {source!r}.</source>
        <translation>没有文件或文件夹 {source}。</translation>
    </message>
    <message>
        <source>Give a GGUF file, a model&apos;s folder, or a Hugging Face repository as OWNER/NAME.</source>
        <translation>请给出 GGUF 文件、模型文件夹，或“所有者/名称”形式的 Hugging Face 仓库。</translation>
    </message>
    <message>
        <source>{source} is not a whole model in GGUF format.</source>
        <translation>{source} 不是完整的 GGUF 格式模型。</translation>
    </message>
    <message>
        <source>Give a single .gguf file, or the folder that holds the safetensors weights.</source>
        <translation>请给出单个 .gguf 文件，或存放 safetensors 权重的文件夹。</translation>
    </message>
    <message>
        <source>The formula {formula} in {where} cannot be read: {error}.</source>
        <translation>无法读取 {where} 中的公式 {formula}：{error}。</translation>
    </message>
    <message>
        <source>Write it as in English Excel, with commas between the arguments.</source>
        <translation>请按英文版 Excel 的写法，用逗号分隔参数。</translation>
    </message>
    <message>
        <source>There is no column {name!r}.</source>
        <translation>没有列 {name}。</translation>
    </message>
    <message>
        <source>The formula {expression!r} has a name that is no column and no function.</source>
        <translation>公式 {expression} 中有一个名称既不是列，也不是函数。</translation>
    </message>
    <message>
        <source>The columns are: {columns}.</source>
        <translation>现有的列：{columns}。</translation>
    </message>
    <message>
        <source>The file unpacks to over {megabytes} MB.</source>
        <translation>文件解压后超过 {megabytes} MB。</translation>
    </message>
    <message>
        <source>Split it into smaller ones.</source>
        <translation>请把它拆成几个较小的文件。</translation>
    </message>
    <message>
        <source>The workbook is in Strict Open XML, or has no sheet, so it cannot be changed.</source>
        <translation>工作簿是 Strict Open XML 格式，或没有工作表，因此无法更改。</translation>
    </message>
    <message>
        <source>Save it as an ordinary Excel workbook.</source>
        <translation>请另存为普通的 Excel 工作簿。</translation>
    </message>
    <message>
        <source>The workbook has no sheet.</source>
        <translation>工作簿没有工作表。</translation>
    </message>
    <message>
        <source>Keep or create one.</source>
        <translation>请保留或新建一个。</translation>
    </message>
    <message>
        <source>The formulas are left for Excel to calculate: {error}</source>
        <translation>公式留给 Excel 计算：{error}</translation>
    </message>
    <message>
        <source>The formula in {sheet}!{cell} depends on its own result.</source>
        <translation>{sheet}!{cell} 中的公式依赖于它自己的结果。</translation>
    </message>
    <message>
        <source>Leave its own cell out of the range.</source>
        <translation>请把它所在的单元格排除在区域之外。</translation>
    </message>
    <message>
        <source>Several runs hold changes of earlier steps: {run_ids}.</source>
        <translation>有多个任务含有之前步骤的更改：{run_ids}。</translation>
    </message>
    <message>
        <source>Apply or reject them, and then go on.</source>
        <translation>请应用或放弃这些更改，然后继续。</translation>
    </message>
    <message>
        <source>Those steps are all done.</source>
        <translation>这些步骤都已完成。</translation>
    </message>
    <message>
        <source>Untick one to run it again.</source>
        <translation>取消勾选某一步即可再次运行。</translation>
    </message>
    <message>
        <source>Changes to {folder} are pending.</source>
        <translation>对 {folder} 的更改尚待处理。</translation>
    </message>
    <message>
        <source>Apply or reject them first.</source>
        <translation>请先应用或放弃这些更改。</translation>
    </message>
    <message>
        <source>The plan is running.</source>
        <translation>计划正在运行。</translation>
    </message>
    <message>
        <source>A step cannot go under itself.</source>
        <translation>步骤不能移到自身之下。</translation>
    </message>
    <message>
        <source>Choose another place.</source>
        <translation>请选择其他位置。</translation>
    </message>
    <message>
        <source>Plan {plan_id} is from a newer Thrice.</source>
        <translation>计划 {plan_id} 来自更新版本的 Thrice。</translation>
    </message>
    <message>
        <source>The record of plan {plan_id} cannot be read.</source>
        <translation>无法读取计划 {plan_id} 的记录。</translation>
    </message>
    <message>
        <source>Restore a backup, or erase it with `thrice plans delete {plan_id}`.</source>
        <translation>请从备份恢复，或用 `thrice plans delete {plan_id}` 清除它。</translation>
    </message>
    <message>
        <source>There is no plan {plan_id!r}.</source>
        <translation>没有计划 {plan_id}。</translation>
    </message>
    <message>
        <source>Choose one from the list of plans.</source>
        <translation>请从计划列表中选择。</translation>
    </message>
    <message>
        <source>The plan has no step {reference!r}.</source>
        <translation>计划中没有步骤 {reference}。</translation>
    </message>
    <message>
        <source>Choose one of its steps.</source>
        <translation>请选择其中的一个步骤。</translation>
    </message>
    <message>
        <source>That is the plan&apos;s goal.</source>
        <translation>那是计划的目标。</translation>
    </message>
    <message>
        <source>A plan has {limit} levels at most.</source>
        <translation>计划最多有 {limit} 层。</translation>
    </message>
    <message>
        <source>Make a plan of that step.</source>
        <translation>请为该步骤单独制定计划。</translation>
    </message>
    <message>
        <source>Two steps of the plan have the same id.</source>
        <translation>计划中有两个步骤的 ID 相同。</translation>
    </message>
    <message>
        <source>The step is empty.</source>
        <translation>步骤为空。</translation>
    </message>
    <message>
        <source>Say in a sentence what is to be done.</source>
        <translation>请用一句话说明要做什么。</translation>
    </message>
    <message>
        <source>The step is longer than {limit:,} characters.</source>
        <translation>步骤超过了 {limit} 个字符。</translation>
    </message>
    <message>
        <source>Shorten it.</source>
        <translation>请缩短它。</translation>
    </message>
    <message>
        <source>The folder is left out, because {file} cannot be read.</source>
        <translation>无法读取 {file}，因此略过了该文件夹。</translation>
    </message>
    <message>
        <source>The log has no number {number}.</source>
        <translation>日志中没有编号 {number}。</translation>
    </message>
    <message>
        <source>Choose one that it lists.</source>
        <translation>请选择其中列出的一项。</translation>
    </message>
    <message>
        <source>The log is from a newer Thrice.</source>
        <translation>日志来自更新版本的 Thrice。</translation>
    </message>
    <message>
        <source>Practising, round {number}</source>
        <translation>正在练习，第 {number} 轮</translation>
    </message>
    <message>
        <source>Pass {pass_id} is undone already.</source>
        <translation>反思 {pass_id} 已被撤销。</translation>
    </message>
    <message>
        <source>Choose another.</source>
        <translation>请选择其他项。</translation>
    </message>
    <message>
        <source>A rule takes at least two examples.</source>
        <translation>归纳规则至少需要两个示例。</translation>
    </message>
    <message>
        <source>Select more entries.</source>
        <translation>请多选几条。</translation>
    </message>
    <message>
        <source>The entries belong to different projects.</source>
        <translation>这些条目属于不同的项目。</translation>
    </message>
    <message>
        <source>Select those of one.</source>
        <translation>请只选同一项目的条目。</translation>
    </message>
    <message>
        <source>The model found only a rule that is known already.</source>
        <translation>模型只找到了一条已知的规则。</translation>
    </message>
    <message>
        <source>Try other entries.</source>
        <translation>请试试其他条目。</translation>
    </message>
    <message>
        <source>Thrice is reflecting already.</source>
        <translation>Thrice 已经在反思了。</translation>
    </message>
    <message>
        <source>Wait for it.</source>
        <translation>请等它结束。</translation>
    </message>
    <message>
        <source>Thrice met an internal error: {kind}.</source>
        <translation>Thrice 遇到内部错误：{kind}。</translation>
    </message>
    <message>
        <source>Scoring runs</source>
        <translation>正在为任务评分</translation>
    </message>
    <message>
        <source>Pruning</source>
        <translation>正在清理</translation>
    </message>
    <message>
        <source>Checking your entries&apos; records</source>
        <translation>正在检查你的条目的使用记录</translation>
    </message>
    <message>
        <source>Drawing lessons</source>
        <translation>正在总结经验</translation>
    </message>
    <message>
        <source>Looking for contradictions</source>
        <translation>正在查找矛盾</translation>
    </message>
    <message>
        <source>Merging</source>
        <translation>正在合并</translation>
    </message>
    <message>
        <source>Retesting</source>
        <translation>正在复测</translation>
    </message>
    <message>
        <source>Drawing conclusions</source>
        <translation>正在推导结论</translation>
    </message>
    <message>
        <source>Free some space, or correct the data folder&apos;s permissions.</source>
        <translation>请腾出一些空间，或修正数据文件夹的权限。</translation>
    </message>
    <message>
        <source>A task&apos;s files cannot be unpacked: {error}.</source>
        <translation>无法解压某个任务的文件：{error}。</translation>
    </message>
    <message>
        <source>Replaying tasks</source>
        <translation>正在重放任务</translation>
    </message>
    <message>
        <source>{count} tasks cannot be replayed.</source>
        <translation>无法重放 {count} 个任务。</translation>
    </message>
    <message>
        <source>Choose 1 to {limit}.</source>
        <translation>请在 1 到 {limit} 之间选择。</translation>
    </message>
    <message>
        <source>Wait for it to end.</source>
        <translation>请等它结束。</translation>
    </message>
    <message>
        <source>A document</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>A table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Only a workbook can hold the chart.</source>
        <translation>只有工作簿能包含这个图表。</translation>
    </message>
    <message>
        <source>End the name in .xlsx.</source>
        <translation>请让名称以 .xlsx 结尾。</translation>
    </message>
    <message>
        <source>A chart</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>{thing} cannot be saved as {form!r}.</source>
        <translation>{thing}无法保存为 {form}。</translation>
    </message>
    <message>
        <source>End the name in {endings}.</source>
        <translation>请让名称以 {endings} 结尾。</translation>
    </message>
    <message>
        <source>{name} cannot be put into a document.</source>
        <translation>{name} 无法放入文档。</translation>
    </message>
    <message>
        <source>Save it as PNG or JPEG.</source>
        <translation>请另存为 PNG 或 JPEG。</translation>
    </message>
    <message>
        <source>The document would be empty.</source>
        <translation>文档将是空的。</translation>
    </message>
    <message>
        <source>Give its text as Markdown.</source>
        <translation>请用 Markdown 提供其内容。</translation>
    </message>
    <message>
        <source>The folder has no picture {name}.</source>
        <translation>文件夹中没有图片 {name}。</translation>
    </message>
    <message>
        <source>Make it first, as with save_chart.</source>
        <translation>请先生成它，例如用 save_chart。</translation>
    </message>
    <message>
        <source>No font on this computer has {letters}.</source>
        <translation>这台电脑上没有包含 {letters} 的字体。</translation>
    </message>
    <message>
        <source>Install one, such as Noto Sans CJK for Chinese.</source>
        <translation>请安装一种，例如中文可用 Noto Sans CJK。</translation>
    </message>
    <message>
        <source>A pie can show only amounts above zero.</source>
        <translation>饼图只能显示大于零的数值。</translation>
    </message>
    <message>
        <source>Use kind=&quot;bar&quot;.</source>
        <translation>请改用条形图。</translation>
    </message>
    <message>
        <source>The column {column!r} holds text.</source>
        <translation>列 {column} 中是文本。</translation>
    </message>
    <message>
        <source>Total a column of numbers.</source>
        <translation>请对数字列求和。</translation>
    </message>
    <message>
        <source>The table is empty.</source>
        <translation>表格为空。</translation>
    </message>
    <message>
        <source>Give at least one row.</source>
        <translation>请至少提供一行。</translation>
    </message>
    <message>
        <source>No font on this computer has {character}.</source>
        <translation>这台电脑上没有包含 {character} 的字体。</translation>
    </message>
    <message>
        <source>Install one, or make a Word file.</source>
        <translation>请安装一种，或改为生成 Word 文件。</translation>
    </message>
    <message>
        <source>A PDF cannot be made of right-to-left text.</source>
        <translation>从右到左书写的文字无法生成 PDF。</translation>
    </message>
    <message>
        <source>Make a Word file.</source>
        <translation>请改为生成 Word 文件。</translation>
    </message>
    <message>
        <source>There is no chart of the kind {kind!r}.</source>
        <translation>没有 {kind} 这种图表。</translation>
    </message>
    <message>
        <source>A chart needs a column of numbers.</source>
        <translation>图表需要一列数字。</translation>
    </message>
    <message>
        <source>Count or add up first. The columns are: {columns}.</source>
        <translation>请先计数或求和。现有的列：{columns}。</translation>
    </message>
    <message>
        <source>A sheet holds {rows:,} rows, and a cell {characters:,} characters.</source>
        <translation>一个工作表最多 {rows} 行，一个单元格最多 {characters} 个字符。</translation>
    </message>
    <message>
        <source>Save this table as CSV.</source>
        <translation>请把这个表格保存为 CSV。</translation>
    </message>
    <message>
        <source>A workbook cannot hold a histogram.</source>
        <translation>工作簿不能包含直方图。</translation>
    </message>
    <message>
        <source>Use save_chart for that.</source>
        <translation>请用 save_chart 生成。</translation>
    </message>
    <message>
        <source>Correct the file, or delete it to go back to the defaults.</source>
        <translation>请更正该文件，或删除它以恢复默认值。</translation>
    </message>
    <message>
        <source>{path} has a bad value: {problem}.</source>
        <translation>{path} 中有错误的值：{problem}。</translation>
    </message>
    <message>
        <source>Free some space or correct the folder&apos;s permissions.</source>
        <translation>请腾出一些空间，或修正文件夹的权限。</translation>
    </message>
    <message>
        <source>There is no setting {name!r}.</source>
        <translation>没有设置项 {name}。</translation>
    </message>
    <message>
        <source>Bad value: {problem}.</source>
        <translation>值有误：{problem}。</translation>
    </message>
    <message>
        <source>a general rule</source>
        <translation>一条通用规则</translation>
    </message>
    <message>
        <source>a list of new steps</source>
        <translation>一组新步骤</translation>
    </message>
    <message>
        <source>Listing the steps</source>
        <translation>正在列出步骤</translation>
    </message>
    <message>
        <source>Breaking down: {text}</source>
        <translation>正在拆分：{text}</translation>
    </message>
    <message>
        <source>The text does not fit the model&apos;s window of {tokens:,} tokens.</source>
        <translation>文本超出了模型 {tokens} token 的上下文。</translation>
    </message>
    <message>
        <source>Summarize or split it, or raise the setting context_tokens.</source>
        <translation>请概括或拆分文本，或在“设置”中调高上下文大小。</translation>
    </message>
    <message>
        <source>{name} did not answer with {wanted}.</source>
        <translation>{name} 没有给出{wanted}。</translation>
    </message>
    <message>
        <source>Give some text.</source>
        <translation>请输入一些文字。</translation>
    </message>
    <message>
        <source>{name!r} cannot name a tool.</source>
        <translation>{name} 不能用作工具名称。</translation>
    </message>
    <message>
        <source>Use letters, digits and _.</source>
        <translation>请使用字母、数字和 _。</translation>
    </message>
    <message>
        <source>{effect!r} is no effect.</source>
        <translation>{effect} 不是有效的作用范围。</translation>
    </message>
    <message>
        <source>Choose read, scratch or external.</source>
        <translation>请选择 read、scratch 或 external。</translation>
    </message>
    <message>
        <source>{name} would have no time.</source>
        <translation>{name} 将没有运行时间。</translation>
    </message>
    <message>
        <source>Give seconds above 0.</source>
        <translation>请给出大于 0 的秒数。</translation>
    </message>
    <message>
        <source>The parameters of {name} cannot be described: {error}</source>
        <translation>无法描述 {name} 的参数：{error}</translation>
    </message>
    <message>
        <source>Annotate each with a type that JSON can hold.</source>
        <translation>请为每个参数标注 JSON 能表示的类型。</translation>
    </message>
    <message>
        <source>Bad arguments for {name}: {problem}.</source>
        <translation>{name} 的参数有误：{problem}。</translation>
    </message>
    <message>
        <source>Bad arguments for {name}: {error!r}.</source>
        <translation>{name} 的参数有误：{error}。</translation>
    </message>
    <message>
        <source>It failed: {reason}.</source>
        <translation>失败了：{reason}。</translation>
    </message>
    <message>
        <source>It returned no text.</source>
        <translation>它没有返回文本。</translation>
    </message>
    <message>
        <source>{name} cannot be given by name.</source>
        <translation>{name} 不能按名称传入。</translation>
    </message>
    <message>
        <source>{name} has no type.</source>
        <translation>{name} 没有类型。</translation>
    </message>
    <message>
        <source>The question is empty.</source>
        <translation>问题为空。</translation>
    </message>
    <message>
        <source>tool() has no option {name!r}</source>
        <translation>tool() 没有选项 {name}</translation>
    </message>
    <message>
        <source>{kind} cannot be made without arguments.</source>
        <translation>不带参数无法创建 {kind}。</translation>
    </message>
    <message>
        <source>Give an instance of it.</source>
        <translation>请给出它的实例。</translation>
    </message>
    <message>
        <source>A {kind} is not a tool.</source>
        <translation>{kind} 不是工具。</translation>
    </message>
    <message>
        <source>Give a typed function, or use @tool on its class.</source>
        <translation>请给出带类型标注的函数，或在其类上使用 @tool。</translation>
    </message>
    <message>
        <source>Moved {path} to {new_path}.</source>
        <translation>已把 {path} 移到 {new_path}。</translation>
    </message>
    <message>
        <source>{path} is hidden.</source>
        <translation>{path} 是隐藏文件。</translation>
    </message>
    <message>
        <source>It can be used only if the goal names it.</source>
        <translation>只有在目标中指明时才能使用它。</translation>
    </message>
    <message>
        <source>The program refused this call.</source>
        <translation>程序拒绝了这次调用。</translation>
    </message>
    <message>
        <source>The call was made, but a hook failed with {kind}.</source>
        <translation>调用已完成，但有钩子因 {kind} 而失败。</translation>
    </message>
    <message>
        <source>There is no key {name}.</source>
        <translation>没有密钥 {name}。</translation>
    </message>
    <message>
        <source>Add it to the keys or to the environment.</source>
        <translation>请在“设置”的“工具”中添加，或设为环境变量。</translation>
    </message>
    <message>
        <source>A key cannot have that name.</source>
        <translation>密钥不能使用该名称。</translation>
    </message>
    <message>
        <source>A key is one line of at least {least} characters.</source>
        <translation>密钥须为一行，且至少有 {least} 个字符。</translation>
    </message>
    <message>
        <source>No keyring can be opened.</source>
        <translation>无法打开任何密钥环。</translation>
    </message>
    <message>
        <source>Keep the key in the file.</source>
        <translation>请把密钥保存在文件中。</translation>
    </message>
    <message>
        <source>Thrice keeps no key {name}.</source>
        <translation>Thrice 没有保存密钥 {name}。</translation>
    </message>
    <message>
        <source>One from the environment is removed there.</source>
        <translation>来自环境变量的密钥须在环境变量中移除。</translation>
    </message>
    <message>
        <source>The keyring cannot be opened.</source>
        <translation>无法打开密钥环。</translation>
    </message>
    <message>
        <source>Unlock it, and try again.</source>
        <translation>请解锁后重试。</translation>
    </message>
    <message>
        <source>The keys cannot be written: {kind}.</source>
        <translation>无法写入密钥：{kind}。</translation>
    </message>
    <message>
        <source>Correct {file} or its permissions.</source>
        <translation>请更正 {file} 或其权限。</translation>
    </message>
    <message>
        <source>from the program&apos;s memory</source>
        <translation>来自程序的记忆</translation>
    </message>
    <message>
        <source>The program&apos;s memory failed: {error}.</source>
        <translation>程序的记忆出错：{error}。</translation>
    </message>
    <message>
        <source>Correct its search method.</source>
        <translation>请更正它的 search 方法。</translation>
    </message>
    <message>
        <source>It has no tool.</source>
        <translation>其中没有工具。</translation>
    </message>
    <message>
        <source>Mark a function with @tool.</source>
        <translation>请用 @tool 标记一个函数。</translation>
    </message>
    <message>
        <source>package {name}</source>
        <translation>软件包 {name}</translation>
    </message>
    <message>
        <source>plugin {name}</source>
        <translation>插件 {name}</translation>
    </message>
    <message>
        <source>Use the form {{&quot;mcpServers&quot;: {{&quot;NAME&quot;: {{&quot;command&quot;: &quot;...&quot;, &quot;args&quot;: [...]}}}}}}.</source>
        <translation>请使用这种格式：{{&quot;mcpServers&quot;: {{&quot;名称&quot;: {{&quot;command&quot;: &quot;...&quot;, &quot;args&quot;: [...]}}}}}}。</translation>
    </message>
    <message>
        <source>it needs either a command or a url</source>
        <translation>需要 command 或 url 二者之一</translation>
    </message>
    <message>
        <source>its url must begin with http:// or https://</source>
        <translation>其 url 必须以 http:// 或 https:// 开头</translation>
    </message>
    <message>
        <source>Server {name} is wrong: {problem}.</source>
        <translation>服务器 {name} 的配置有误：{problem}。</translation>
    </message>
    <message>
        <source>{what} is not JSON: {error}.</source>
        <translation>{what} 不是 JSON：{error}。</translation>
    </message>
    <message>
        <source>{what} has no mcpServers.</source>
        <translation>{what} 中没有 mcpServers。</translation>
    </message>
    <message>
        <source>Correct the folder&apos;s permissions.</source>
        <translation>请修正文件夹的权限。</translation>
    </message>
    <message>
        <source>Server {name} was removed or changed during the task.</source>
        <translation>服务器 {name} 在任务期间被移除或更改。</translation>
    </message>
    <message>
        <source>Server {name} is not running. {problem}</source>
        <translation>服务器 {name} 未运行。{problem}</translation>
    </message>
    <message>
        <source>Server {name} went away. {warning}</source>
        <translation>服务器 {name} 已断开。{warning}</translation>
    </message>
    <message>
        <source>It did not answer in {seconds} seconds</source>
        <translation>它在 {seconds} 秒内没有响应</translation>
    </message>
    <message>
        <source>Bad arguments for {name}: {where}{message}.</source>
        <translation>{name} 的参数有误：{where}{message}。</translation>
    </message>
    <message>
        <source>The arguments must be a JSON object.</source>
        <translation>参数必须是 JSON 对象。</translation>
    </message>
    <message>
        <source>The text</source>
        <translation>这段文本</translation>
    </message>
    <message>
        <source>The text names no server.</source>
        <translation>这段文本中没有服务器。</translation>
    </message>
    <message>
        <source>Add one under mcpServers.</source>
        <translation>请在 mcpServers 下添加一个。</translation>
    </message>
    <message>
        <source>There is no server {name}.</source>
        <translation>没有服务器 {name}。</translation>
    </message>
    <message>
        <source>Choose one from the list.</source>
        <translation>请从列表中选择。</translation>
    </message>
    <message>
        <source>There is a tool {tool} already.</source>
        <translation>已有工具 {tool}。</translation>
    </message>
    <message>
        <source>Rename the new one.</source>
        <translation>请重命名新工具。</translation>
    </message>
    <message>
        <source>This task may not use {name}.</source>
        <translation>此任务不能使用 {name}。</translation>
    </message>
    <message>
        <source>Turn it on, or give it the tool.</source>
        <translation>请启用它，或把该工具分配给此任务。</translation>
    </message>
    <message>
        <source>There is no tool {name}.</source>
        <translation>没有工具 {name}。</translation>
    </message>
    <message>
        <source>Choose one from the list of tools.</source>
        <translation>请从工具列表中选择。</translation>
    </message>
    <message>
        <source>It may still have had its effect.</source>
        <translation>它仍可能已经生效。</translation>
    </message>
    <message>
        <source>{tool} did not finish in {seconds:g} seconds. {warning}</source>
        <translation>{tool} 未能在 {seconds} 秒内完成。{warning}</translation>
    </message>
    <message>
        <source>{tool} stopped itself.</source>
        <translation>{tool} 自行停止了。</translation>
    </message>
    <message>
        <source>{host} was not found.</source>
        <translation>找不到 {host}。</translation>
    </message>
    <message>
        <source>Check the address and the connection.</source>
        <translation>请检查地址和网络连接。</translation>
    </message>
    <message>
        <source>{host} is at a private address.</source>
        <translation>{host} 位于内网地址。</translation>
    </message>
    <message>
        <source>The user can allow it with the setting allowed_private_hosts.</source>
        <translation>可在“设置”的“隐私”中允许该地址。</translation>
    </message>
    <message>
        <source>Try later, or choose another search engine.</source>
        <translation>请稍后再试，或选择其他搜索引擎。</translation>
    </message>
    <message>
        <source>DuckDuckGo sent no list of results. It may have taken Thrice for a robot.</source>
        <translation>DuckDuckGo 没有返回结果列表，可能把 Thrice 当成了机器人。</translation>
    </message>
    <message>
        <source>No SearXNG server is set.</source>
        <translation>尚未设置 SearXNG 服务器。</translation>
    </message>
    <message>
        <source>The user can set searxng_url.</source>
        <translation>可在“设置”的“工具”中填写 SearXNG 地址。</translation>
    </message>
    <message>
        <source>SearXNG answered 403.</source>
        <translation>SearXNG 返回了 403。</translation>
    </message>
    <message>
        <source>Add json to search.formats in its settings.</source>
        <translation>请在其设置的 search.formats 中添加 json。</translation>
    </message>
    <message>
        <source>The search engine&apos;s answer is not a list of results.</source>
        <translation>搜索引擎返回的不是结果列表。</translation>
    </message>
    <message>
        <source>{engine} gave no results, but status {status}.</source>
        <translation>{engine} 没有给出结果，状态码为 {status}。</translation>
    </message>
    <message>
        <source>{address} redirects more than {limit} times.</source>
        <translation>{address} 的重定向超过了 {limit} 次。</translation>
    </message>
    <message>
        <source>Only an http or https address without a password can be read.</source>
        <translation>只能读取不含密码的 http 或 https 地址。</translation>
    </message>
    <message>
        <source>{host} could not be read: {failure}.</source>
        <translation>无法读取 {host}：{failure}。</translation>
    </message>
    <message>
        <source>{address} is not a web address.</source>
        <translation>{address} 不是网址。</translation>
    </message>
    <message>
        <source>The query is empty.</source>
        <translation>搜索词为空。</translation>
    </message>
    <message>
        <source>{url} answered with status {status}.</source>
        <translation>{url} 返回了状态码 {status}。</translation>
    </message>
    <message>
        <source>The web is turned off.</source>
        <translation>网页工具已关闭。</translation>
    </message>
    <message>
        <source>The user can turn on the setting web.</source>
        <translation>可在“设置”的“工具”中开启“搜索并阅读网页”。</translation>
    </message>
    <message>
        <source>The PDF is too large to fetch.</source>
        <translation>PDF 太大，无法获取。</translation>
    </message>
    <message>
        <source>Download it into the folder.</source>
        <translation>请把它下载到文件夹中。</translation>
    </message>
    <message>
        <source>{url} is {kind}, which is not text.</source>
        <translation>{url} 的类型是 {kind}，不是文本。</translation>
    </message>
    <message>
        <source>The backup {file} cannot be written: {reason}.</source>
        <translation>无法写入备份 {file}：{reason}。</translation>
    </message>
    <message>
        <source>Free some space, or choose another place. Your data is unchanged.</source>
        <translation>请腾出一些空间，或选择其他位置。你的数据没有变动。</translation>
    </message>
    <message>
        <source>{file} is part of the data to back up.</source>
        <translation>{file} 本身属于要备份的数据。</translation>
    </message>
    <message>
        <source>Choose another name, or allow overwriting.</source>
        <translation>请选择其他名称，或允许覆盖。</translation>
    </message>
    <message>
        <source>The name of {path} is not UTF-8.</source>
        <translation>{path} 的名称不是 UTF-8 编码。</translation>
    </message>
    <message>
        <source>A restore or repair that was cut short has been completed.</source>
        <translation>之前中断的恢复或修复现已完成。</translation>
    </message>
    <message>
        <source>Close every Thrice window and command, then start Thrice to mend it.</source>
        <translation>请关闭所有 Thrice 窗口和命令，然后启动 Thrice 进行修复。</translation>
    </message>
    <message>
        <source>The journal {path} was missing or empty, so Thrice has gone back to its own backup of {made_at:%Y-%m-%d %H:%M}.</source>
        <translation>日志 {path} 丢失或为空，Thrice 已恢复到它在 {made_at} 的自动备份。</translation>
    </message>
    <message>
        <source>The journal {path} was missing or empty, so Thrice has started afresh. Restore a backup to get your memory and runs back.</source>
        <translation>数据库 {path} 缺失或为空，因此 Thrice 已从头开始。恢复备份即可找回记忆和任务。</translation>
    </message>
    <message>
        <source>The journal was damaged, and is kept in {folder}. Thrice saved {memories:,} memories and {runs:,} runs from it and from its own backups.</source>
        <translation>日志已损坏，保留在 {folder}。Thrice 从中以及自动备份中救回了 {memories} 条记忆和 {runs} 个任务。</translation>
    </message>
    <message>
        <source>A task whose record was lost</source>
        <translation>记录已丢失的任务</translation>
    </message>
    <message>
        <source>Stop it first.</source>
        <translation>请先停止它。</translation>
    </message>
    <message>
        <source>Another Thrice is still opening or restoring {folder}.</source>
        <translation>另一个 Thrice 仍在打开或恢复 {folder}。</translation>
    </message>
    <message>
        <source>Let it finish, or close it.</source>
        <translation>请等它完成，或将其关闭。</translation>
    </message>
    <message>
        <source>The data folder {folder} cannot be used: {reason}.</source>
        <translation>无法使用数据文件夹 {folder}：{reason}。</translation>
    </message>
    <message>
        <source>Connect its drive, free some space or correct its permissions. THRICE_HOME chooses another folder.</source>
        <translation>请连接其所在的磁盘、腾出一些空间或修正其权限。可用 THRICE_HOME 选择其他文件夹。</translation>
    </message>
    <message>
        <source>{path} should be a folder, but is a file or a broken link.</source>
        <translation>{path} 应当是文件夹，现在却是文件或失效的链接。</translation>
    </message>
    <message>
        <source>Put the folder back, or move that out of the data folder, and try again.</source>
        <translation>请放回该文件夹，或把它移出数据文件夹，然后重试。</translation>
    </message>
    <message>
        <source>{path} should be a file, but is a folder.</source>
        <translation>{path} 应当是文件，现在却是文件夹。</translation>
    </message>
    <message>
        <source>Move it out of the data folder, and try again.</source>
        <translation>请把它移出数据文件夹，然后重试。</translation>
    </message>
    <message>
        <source>{source} is not a file that can be read.</source>
        <translation>{source} 不是可读取的文件。</translation>
    </message>
    <message>
        <source>Check its name.</source>
        <translation>请检查其名称。</translation>
    </message>
    <message>
        <source>Thrice is still using {folder}, so nothing was restored.</source>
        <translation>Thrice 仍在使用 {folder}，因此没有恢复任何内容。</translation>
    </message>
    <message>
        <source>Close its other windows and commands, and try again.</source>
        <translation>请关闭它的其他窗口和命令，然后重试。</translation>
    </message>
    <message>
        <source>{source} is damaged, or is not a Thrice backup ({error}).</source>
        <translation>{source} 已损坏，或不是 Thrice 的备份（{error}）。</translation>
    </message>
    <message>
        <source>a part of it is missing</source>
        <translation>缺少一部分</translation>
    </message>
    <message>
        <source>its list of files is too long</source>
        <translation>其文件列表过长</translation>
    </message>
    <message>
        <source>{source} unpacks to {megabytes:,} MB, which is more than the disk has free.</source>
        <translation>{source} 解压后为 {megabytes} MB，超过了磁盘的可用空间。</translation>
    </message>
    <message>
        <source>Free some space. Nothing was changed.</source>
        <translation>请腾出一些空间。没有做任何更改。</translation>
    </message>
    <message>
        <source>it holds {name!r}</source>
        <translation>其中含有 {name}</translation>
    </message>
    <message>
        <source>its journal is empty</source>
        <translation>其数据库为空</translation>
    </message>
    <message>
        <source>{source} cannot be restored: {cause}.</source>
        <translation>无法恢复 {source}：{cause}。</translation>
    </message>
    <message>
        <source>Nothing was changed. Choose another backup.</source>
        <translation>没有做任何更改。请选择其他备份。</translation>
    </message>
    <message>
        <source>A restore or repair was cut short, and its plan in {folder} is damaged.</source>
        <translation>一次恢复或修复被中断，且 {folder} 中的操作记录已损坏。</translation>
    </message>
    <message>
        <source>Move that folder out of the data folder, then restore a backup.</source>
        <translation>请把该文件夹移出数据文件夹，然后从备份恢复。</translation>
    </message>
    <message>
        <source>The upgrade will be finished at the next start. {error}</source>
        <translation>升级将在下次启动时完成。{error}</translation>
    </message>
    <message>
        <source>An earlier release retired {count:memory|memories} without asking you. All are in use again. Choose what stays under Conflicts on the Memory page, or with `thrice memory conflicts`.</source>
        <translation>旧版本未经询问停用了 {count} 条记忆，现已全部恢复使用。请在“记忆”页面的“冲突”中选择保留哪些。</translation>
    </message>
    <message>
        <source>Your rules suggest {count:check|checks}. A check now binds only once you accept it, under Proposals on the Memory page or with `thrice memory checks`.</source>
        <translation>你的规则建议了 {count} 项检查。现在，检查要在“记忆”页面的“提议”中接受后才生效。</translation>
    </message>
    <message>
        <source>Secrets and copies of ignored files were removed from the records of {count:task|tasks}. Your earlier backups and exports still hold them.</source>
        <translation>已从 {count} 个任务的记录中移除机密和被忽略文件的副本。你之前的备份和导出仍含有它们。</translation>
    </message>
    <message>
        <source>{journal} was set aside and cannot be opened, so it may still hold secrets. Delete its folder if you no longer need it.</source>
        <translation>{journal} 已被搁置且无法打开，因此可能仍含有机密。如果不再需要，请删除它所在的文件夹。</translation>
    </message>
    <message>
        <source>Thrice does not write to {path}.</source>
        <translation>Thrice 不会写入 {path}。</translation>
    </message>
    <message>
        <source>Apply the other files alone.</source>
        <translation>请只应用其他文件。</translation>
    </message>
    <message>
        <source>{path} would be a link that leads outside the folder, so nothing was touched.</source>
        <translation>{path} 将成为指向文件夹之外的链接，因此没有改动任何文件。</translation>
    </message>
    <message>
        <source>Apply the other files alone, or reject the changes.</source>
        <translation>请只应用其他文件，或放弃这些更改。</translation>
    </message>
    <message>
        <source>These changes replace or delete a read-only file: {paths}.</source>
        <translation>这些更改会替换或删除只读文件：{paths}。</translation>
    </message>
    <message>
        <source>Nothing was touched. Leave it out, or apply them anyway (--force).</source>
        <translation>没有改动任何内容。请去掉它，或仍然应用。</translation>
    </message>
    <message>
        <source>The result was worked out from {paths}, which changed in the meantime.</source>
        <translation>结果是根据 {paths} 得出的，而它在此期间变了。</translation>
    </message>
    <message>
        <source>Nothing was touched. Run the task again, or apply the old result anyway (--force).</source>
        <translation>没有改动任何内容。请重新运行任务，或仍然应用旧结果。</translation>
    </message>
    <message>
        <source>The task&apos;s changes come to {megabytes:,} MB, and a diff holds at most {limit:,} MB.</source>
        <translation>此任务的更改共 {megabytes} MB，而一份差异最多容纳 {limit} MB。</translation>
    </message>
    <message>
        <source>Your files are untouched. Ask for less output, or work on fewer files at a time.</source>
        <translation>你的文件未被改动。请减少输出，或每次少处理一些文件。</translation>
    </message>
    <message>
        <source>{paths} changed in the meantime, so nothing was touched.</source>
        <translation>{paths} 在此期间有变动，因此没有改动任何文件。</translation>
    </message>
    <message>
        <source>The same text in another encoding</source>
        <translation>文本相同，编码不同</translation>
    </message>
    <message>
        <source>Empty folder</source>
        <translation>空文件夹</translation>
    </message>
    <message>
        <source>Empty file</source>
        <translation>空文件</translation>
    </message>
    <message>
        <source>Symbolic link</source>
        <translation>符号链接</translation>
    </message>
    <message>
        <source>ran for more than {seconds:g} s</source>
        <translation>运行超过 {seconds} 秒</translation>
    </message>
    <message>
        <source>printed more than {megabytes} MB</source>
        <translation>输出超过 {megabytes} MB</translation>
    </message>
    <message>
        <source>started more than {processes} processes</source>
        <translation>启动了超过 {processes} 个进程</translation>
    </message>
    <message>
        <source>wrote more than {megabytes} MB</source>
        <translation>写入超过 {megabytes} MB</translation>
    </message>
    <message>
        <source>used more than {megabytes} MB of memory</source>
        <translation>占用内存超过 {megabytes} MB</translation>
    </message>
    <message>
        <source>This system has no sandbox that Thrice can use.</source>
        <translation>此系统没有 Thrice 可用的沙箱。</translation>
    </message>
    <message>
        <source>bubblewrap is not installed. Install it with the system&apos;s package manager.</source>
        <translation>未安装 bubblewrap。请用系统的软件包管理器安装。</translation>
    </message>
    <message>
        <source>Windows confines only scripts that run on Thrice&apos;s own Python.</source>
        <translation>Windows 只能隔离在 Thrice 自带的 Python 上运行的脚本。</translation>
    </message>
    <message>
        <source>The command is too long or is not text.</source>
        <translation>命令太长或不是文本。</translation>
    </message>
    <message>
        <source>Put it in a script.</source>
        <translation>请把它放进脚本。</translation>
    </message>
    <message>
        <source>The sandbox cannot start: {error}.</source>
        <translation>沙箱无法启动：{error}。</translation>
    </message>
    <message>
        <source>Free some space or memory, or repair the folder&apos;s Python environment.</source>
        <translation>请释放一些空间或内存，或修复文件夹的 Python 环境。</translation>
    </message>
    <message>
        <source>{path} cannot be written</source>
        <translation>无法写入 {path}</translation>
    </message>
    <message>
        <source>{old} cannot be moved to {new}</source>
        <translation>无法把 {old} 移到 {new}</translation>
    </message>
    <message>
        <source>{path} cannot be deleted</source>
        <translation>无法删除 {path}</translation>
    </message>
    <message>
        <source>{name} is the folder itself.</source>
        <translation>{name} 是文件夹本身。</translation>
    </message>
    <message>
        <source>Name something inside it.</source>
        <translation>请指定其中的内容。</translation>
    </message>
    <message>
        <source>{name} leads outside the folder.</source>
        <translation>{name} 指向文件夹之外。</translation>
    </message>
    <message>
        <source>Use a path inside it.</source>
        <translation>请使用文件夹内的路径。</translation>
    </message>
    <message>
        <source>The path has too many folders in it.</source>
        <translation>路径的层级太多。</translation>
    </message>
    <message>
        <source>Use a shorter one.</source>
        <translation>请使用更短的路径。</translation>
    </message>
    <message>
        <source>{name} is in a history, environment, cache or data folder.</source>
        <translation>{name} 位于版本历史、环境、缓存或数据文件夹中。</translation>
    </message>
    <message>
        <source>Use one of the project&apos;s own files.</source>
        <translation>请使用项目自己的文件。</translation>
    </message>
    <message>
        <source>The scratch copy cannot be kept: {error}.</source>
        <translation>无法保留副本：{error}。</translation>
    </message>
    <message>
        <source>Check the name, or free some space.</source>
        <translation>请检查名称，或释放一些空间。</translation>
    </message>
    <message>
        <source>{failure}: {reason}.</source>
        <translation>{failure}：{reason}。</translation>
    </message>
    <message>
        <source>Run {run_id} did not change {name}.</source>
        <translation>任务 {run_id} 没有更改 {name}。</translation>
    </message>
    <message>
        <source>Choose from its files.</source>
        <translation>请从它更改的文件中选择。</translation>
    </message>
    <message>
        <source>There is nothing to apply: run {run_id} has no such pending changes.</source>
        <translation>没有可应用的内容：任务 {run_id} 没有这些待处理的更改。</translation>
    </message>
    <message>
        <source>They may be applied already.</source>
        <translation>它们可能已经应用。</translation>
    </message>
    <message>
        <source>the</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>those</source>
        <translation>这些</translation>
    </message>
    <message>
        <source>There is nothing to undo: {which} changes of run {run_id} are not applied.</source>
        <translation>没有可撤销的内容：任务 {run_id} 的{which}更改都未应用。</translation>
    </message>
    <message>
        <source>Choose changes that were applied.</source>
        <translation>请选择已应用的更改。</translation>
    </message>
    <message>
        <source>Choose from 0 to {last}.</source>
        <translation>请在 0 到 {last} 之间选择。</translation>
    </message>
    <message>
        <source>Apply the whole file.</source>
        <translation>请应用整个文件。</translation>
    </message>
    <message>
        <source>{path} has no hunk {hunk!r}.</source>
        <translation>{path} 没有编号为 {hunk} 的更改。</translation>
    </message>
    <message>
        <source>a file does not match its digest</source>
        <translation>有文件与其摘要不符</translation>
    </message>
    <message>
        <source>That attempt is no longer kept.</source>
        <translation>那次尝试已不再保留。</translation>
    </message>
    <message>
        <source>Run the goal again on the files as they are now.</source>
        <translation>请基于现在的文件重新运行该目标。</translation>
    </message>
    <message>
        <source>Undo later runs first, or take back your own edits, and try again.</source>
        <translation>请先撤销之后的任务或还原你自己的修改，然后重试。</translation>
    </message>
    <message>
        <source>The changes cannot be stored or compared: {error}.</source>
        <translation>无法存储或比较更改：{error}。</translation>
    </message>
    <message>
        <source>Free some space, or correct the permissions.</source>
        <translation>请腾出一些空间，或修正权限。</translation>
    </message>
    <message>
        <source>{run_id!r} is not a run&apos;s id.</source>
        <translation>{run_id} 不是任务 ID。</translation>
    </message>
    <message>
        <source>{folder} cannot be written ({reason}), so it was left as it was.</source>
        <translation>无法写入 {folder}（{reason}），因此它保持原样。</translation>
    </message>
    <message>
        <source>Free some space, correct the permissions or close the file, and try again.</source>
        <translation>请腾出一些空间、修正权限或关闭该文件，然后重试。</translation>
    </message>
    <message>
        <source>A half-finished change to {folder} cannot be taken back: {error}.</source>
        <translation>无法还原对 {folder} 做到一半的更改：{error}。</translation>
    </message>
    <message>
        <source>Nothing is lost. Free some space or correct the permissions, and try again.</source>
        <translation>没有内容丢失。请释放一些空间或更正权限，然后重试。</translation>
    </message>
    <message>
        <source>Move them away, and try again.</source>
        <translation>请把它们移走，然后重试。</translation>
    </message>
    <message>
        <source>No changes are stored for run {name}.</source>
        <translation>任务 {name} 没有已存的更改。</translation>
    </message>
    <message>
        <source>It made none, or they were rejected or have expired. Run the goal again.</source>
        <translation>它没有做更改，或更改已被放弃或已过期。请重新运行该目标。</translation>
    </message>
    <message>
        <source>The stored changes in {path} are damaged: {error}.</source>
        <translation>{path} 中存储的更改已损坏：{error}。</translation>
    </message>
    <message>
        <source>Restore a backup, or erase the run with `thrice runs delete {name}`.</source>
        <translation>请从备份恢复，或用 `thrice runs delete {name}` 清除该任务。</translation>
    </message>
    <message>
        <source>The folder {folder} does not exist.</source>
        <translation>文件夹 {folder} 不存在。</translation>
    </message>
    <message>
        <source>Check its name, or choose another.</source>
        <translation>请检查其名称，或选择其他文件夹。</translation>
    </message>
    <message>
        <source>{folder} is not a folder.</source>
        <translation>{folder} 不是文件夹。</translation>
    </message>
    <message>
        <source>Choose the folder that holds it.</source>
        <translation>请选择它所在的文件夹。</translation>
    </message>
    <message>
        <source>The folder {folder} cannot be read.</source>
        <translation>无法读取文件夹 {folder}。</translation>
    </message>
    <message>
        <source>Correct its permissions.</source>
        <translation>请修正其权限。</translation>
    </message>
    <message>
        <source>The folder {folder} is read-only, so no change could be applied.</source>
        <translation>文件夹 {folder} 是只读的，因此无法应用任何更改。</translation>
    </message>
    <message>
        <source>Make it writable, or work on a copy of it.</source>
        <translation>请将它设为可写，或在它的副本上工作。</translation>
    </message>
    <message>
        <source>{folder} holds Thrice&apos;s own data.</source>
        <translation>{folder} 中存有 Thrice 自己的数据。</translation>
    </message>
    <message>
        <source>Choose another folder.</source>
        <translation>请选择其他文件夹。</translation>
    </message>
    <message>
        <source>{path} has folders nested over {limit} deep.</source>
        <translation>{path} 中的文件夹嵌套超过 {limit} 层。</translation>
    </message>
    <message>
        <source>Move it away, or choose another folder.</source>
        <translation>请把它移走，或选择其他文件夹。</translation>
    </message>
    <message>
        <source>The folder {folder} holds more than {limit:,} files, which is slow.</source>
        <translation>文件夹 {folder} 中的文件超过 {limit} 个，会很慢。</translation>
    </message>
    <message>
        <source>Choose a smaller folder, or allow it (--allow-large).</source>
        <translation>请选择较小的文件夹，或仍然使用它。</translation>
    </message>
    <message>
        <source>{paths} changed meanwhile, so the goals start again</source>
        <translation>{paths} 在此期间有变动，因此各目标将重新开始</translation>
    </message>
    <message>
        <source>{paths} changed meanwhile</source>
        <translation>{paths} 在此期间有变动</translation>
    </message>
    <message>
        <source>{name} could not be finished: {reason}.</source>
        <translation>未能完成 {name}：{reason}。</translation>
    </message>
    <message>
        <source>Free some space, and import it again.</source>
        <translation>请腾出一些空间，然后重新导入。</translation>
    </message>
    <message>
        <source>Rewrite one line</source>
        <translation>重写一行</translation>
    </message>
</context>
<context>
    <name>AddDialog</name>
    <message>
        <source>Add to the library</source>
        <translation>添加到资料库</translation>
    </message>
    <message>
        <source>Watch for edits, moves and deletions</source>
        <translation>监视修改、移动和删除</translation>
    </message>
    <message>
        <source>Include hidden, ignored and secret-looking files</source>
        <translation>包含隐藏、已忽略和疑似机密的文件</translation>
    </message>
    <message>
        <source>and {0} more</source>
        <translation>另有 {0} 个</translation>
    </message>
    <message>
        <source>Use in</source>
        <translation>用于</translation>
    </message>
    <message>
        <source>The files stay where they are, and Thrice only reads them.</source>
        <translation>文件留在原处，Thrice 只会读取。</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>What should Thrice remember?</source>
        <translation>要让 Thrice 记住什么？</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>For example: Invoices are due within 30 days.</source>
        <translation>例如：发票须在 30 天内付清。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>A fact</source>
        <translation>一条事实</translation>
    </message>
    <message>
        <source>A rule to follow</source>
        <translation>一条要遵守的规则</translation>
    </message>
    <message>
        <source>Remember</source>
        <translation>记住</translation>
    </message>
    <message>
        <source>It was not stored.</source>
        <translation>未能保存。</translation>
    </message>
</context>
<context>
    <name>AdvancedOptions</name>
    <message>
        <source>As in Settings</source>
        <translation>跟随设置</translation>
    </message>
    <message>
        <source>Bypass the cache</source>
        <translation>不使用缓存</translation>
    </message>
    <message>
        <source>Use no memory</source>
        <translation>不使用记忆</translation>
    </message>
    <message>
        <source>Protected files</source>
        <translation>受保护的文件</translation>
    </message>
    <message>
        <source>Those named like tests. Or list others, with commas</source>
        <translation>默认为名称像测试的文件。也可列出其他文件，用逗号分隔</translation>
    </message>
    <message>
        <source>These are put back before each check, so that an attempt cannot bend it.</source>
        <translation>每次检查前都会还原这些文件，以免尝试靠改动它们来过关。</translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation>温度</translation>
    </message>
</context>
<context>
    <name>AgentEditor</name>
    <message>
        <source>Agents</source>
        <translation>智能体</translation>
    </message>
    <message>
        <source>New agent</source>
        <translation>新建智能体</translation>
    </message>
    <message>
        <source>Import…</source>
        <translation>导入…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Tools that are not installed: {0}</source>
        <translation>未安装的工具：{0}</translation>
    </message>
    <message>
        <source>Install them, or untick them below.</source>
        <translation>请安装这些工具，或在下方取消勾选。</translation>
    </message>
    <message>
        <source>Discard your edits?</source>
        <translation>放弃你的修改？</translation>
    </message>
    <message>
        <source>They have not been saved.</source>
        <translation>这些修改尚未保存。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
    <message>
        <source>Put {0} back as it came?</source>
        <translation>将 {0} 恢复为初始状态？</translation>
    </message>
    <message>
        <source>Delete {0}?</source>
        <translation>删除 {0}？</translation>
    </message>
    <message>
        <source>What it has learned stays in memory.</source>
        <translation>它学到的内容仍保留在记忆中。</translation>
    </message>
    <message>
        <source>As a template</source>
        <translation>作为模板</translation>
    </message>
    <message>
        <source>With its memory</source>
        <translation>连同它的记忆</translation>
    </message>
    <message>
        <source>Import an agent</source>
        <translation>导入智能体</translation>
    </message>
    <message>
        <source>Agents (*.json)</source>
        <translation>智能体 (*.json)</translation>
    </message>
    <message>
        <source>Its rules wait under Suggested in Memory until you accept them.</source>
        <translation>它的规则会留在“记忆”的“建议”中，等你接受。</translation>
    </message>
    <message>
        <source>Imported {0}</source>
        <translation>已导入 {0}</translation>
    </message>
</context>
<context>
    <name>AgentForm</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Do</source>
        <translation>执行</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>提问</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Usual mode</source>
        <translation>常用模式</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>For example: You edit letters to customers.</source>
        <translation>例如：你负责修改写给客户的信。</translation>
    </message>
    <message>
        <source>Constraints</source>
        <translation>约束</translation>
    </message>
    <message>
        <source>One a line</source>
        <translation>每行一条</translation>
    </message>
    <message>
        <source>Its own goals</source>
        <translation>自带目标</translation>
    </message>
    <message>
        <source>May use every tool</source>
        <translation>可使用所有工具</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Memory namespace</source>
        <translation>记忆命名空间</translation>
    </message>
    <message>
        <source>That of the project</source>
        <translation>与项目相同</translation>
    </message>
    <message>
        <source>Agents with the same namespace share what they learn.</source>
        <translation>命名空间相同的智能体共享学到的内容。</translation>
    </message>
    <message>
        <source>Its own goals, for when you give it none</source>
        <translation>自带目标（你未给出目标时使用）</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>The one in use</source>
        <translation>当前使用的模型</translation>
    </message>
</context>
<context>
    <name>AnswerTable</name>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>Chart</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Bars</source>
        <translation>条形图</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>折线图</translation>
    </message>
    <message>
        <source>Pie</source>
        <translation>饼图</translation>
    </message>
    <message>
        <source>Kind of chart</source>
        <translation>图表类型</translation>
    </message>
    <message>
        <source>Chart of the table</source>
        <translation>表格的图表</translation>
    </message>
    <message>
        <source>Save the chart…</source>
        <translation>保存图表…</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Excel workbook…</source>
        <translation>Excel 工作簿…</translation>
    </message>
    <message>
        <source>CSV file…</source>
        <translation>CSV 文件…</translation>
    </message>
    <message>
        <source>Word document…</source>
        <translation>Word 文档…</translation>
    </message>
    <message>
        <source>PDF…</source>
        <translation>PDF 文件…</translation>
    </message>
</context>
<context>
    <name>Approval</name>
    <message>
        <source>Approve this step?</source>
        <translation>批准这一步？</translation>
    </message>
    <message>
        <source>It touches only the copy of your folder.</source>
        <translation>它只会改动文件夹的副本。</translation>
    </message>
    <message>
        <source>Approve</source>
        <translation>批准</translation>
    </message>
    <message>
        <source>Refuse</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Allow this call?</source>
        <translation>允许这次调用？</translation>
    </message>
    <message>
        <source>It acts outside the copy, so Undo cannot take it back.</source>
        <translation>它作用于副本之外，因此无法撤销。</translation>
    </message>
    <message>
        <source>Allow once</source>
        <translation>允许一次</translation>
    </message>
    <message>
        <source>May Thrice run this?</source>
        <translation>允许 Thrice 运行以下内容吗？</translation>
    </message>
    <message>
        <source>This computer has no sandbox, so it would run unconfined: it could read or change any of your files and use the network.</source>
        <translation>这台电脑没有沙箱，运行将不受限制：它可以读取或更改你的任何文件，也可以联网。</translation>
    </message>
    <message>
        <source>Run unconfined</source>
        <translation>不受限制地运行</translation>
    </message>
    <message>
        <source>Do not run</source>
        <translation>不运行</translation>
    </message>
    <message>
        <source>Thrice has a question</source>
        <translation>Thrice 有个问题</translation>
    </message>
    <message>
        <source>Leave it unanswered</source>
        <translation>不作回答</translation>
    </message>
    <message>
        <source>Make this call again?</source>
        <translation>再次进行这次调用？</translation>
    </message>
    <message>
        <source>It was under way when the task stopped, so it may have taken effect.</source>
        <translation>任务停止时它正在进行，因此可能已经生效。</translation>
    </message>
    <message>
        <source>Call it again</source>
        <translation>再次调用</translation>
    </message>
    <message>
        <source>Do not repeat it</source>
        <translation>不再重复</translation>
    </message>
</context>
<context>
    <name>ApprovalCard</name>
    <message>
        <source>Answer it where this task was started.</source>
        <translation>请在启动此任务的地方作答。</translation>
    </message>
    <message>
        <source>What would be done</source>
        <translation>将要执行的内容</translation>
    </message>
</context>
<context>
    <name>AttemptLine</name>
    <message>
        <source>Use this attempt</source>
        <translation>采用这次尝试</translation>
    </message>
    <message>
        <source>Use attempt {0}</source>
        <translation>采用尝试 {0}</translation>
    </message>
    <message>
        <source>Attempt {0} was cut short.</source>
        <translation>尝试 {0} 被中断了。</translation>
    </message>
    <message>
        <source>Its way: {0}</source>
        <translation>方法：{0}</translation>
    </message>
    <message>
        <source>Edit the script and run it</source>
        <translation>编辑并运行脚本</translation>
    </message>
</context>
<context>
    <name>Background</name>
    <message>
        <source>The task that it came from</source>
        <translation>来源任务</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Last used in</source>
        <translation>最近用于</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Id: {0}
Namespace: {1}</source>
        <translation>ID：{0}
命名空间：{1}</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>Helped a task, {0}</source>
        <translation>对任务有帮助，{0}</translation>
    </message>
    <message>
        <source>Did not help a task, {0}</source>
        <translation>对任务没有帮助，{0}</translation>
    </message>
    <message>
        <source>A task, {0}</source>
        <translation>任务，{0}</translation>
    </message>
    <message>
        <source>Go back to this</source>
        <translation>恢复到此版本</translation>
    </message>
    <message>
        <source>(erased)</source>
        <translation>（已抹除）</translation>
    </message>
</context>
<context>
    <name>Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭提示</translation>
    </message>
</context>
<context>
    <name>Bridge</name>
    <message>
        <source>Thrice met a fault of its own: {0}</source>
        <translation>Thrice 自身出了故障：{0}</translation>
    </message>
    <message>
        <source>Try again. If it comes back, please report it.</source>
        <translation>请重试。如果再次出现，请向我们反馈。</translation>
    </message>
</context>
<context>
    <name>ChangedFiles</name>
    <message>
        <source>Show more files</source>
        <translation>显示更多文件</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Select none</source>
        <translation>全不选</translation>
    </message>
    <message>
        <source>The checks ran on all the changes together, not on this part of them.</source>
        <translation>检查针对的是全部更改，而不是其中这一部分。</translation>
    </message>
</context>
<context>
    <name>Changer</name>
    <message>
        <source>Remembered, but it may contradict another memory.</source>
        <translation>已记住，但它可能与另一条记忆矛盾。</translation>
    </message>
    <message>
        <source>Thrice knew that already.</source>
        <translation>Thrice 已经知道了。</translation>
    </message>
    <message>
        <source>Remembered.</source>
        <translation>已记住。</translation>
    </message>
    <message>
        <source>Erase this memory for good?</source>
        <translation>永久抹除这条记忆？</translation>
    </message>
    <message>
        <source>It is erased from this computer, with its history and the prompts that quote it. Earlier exports and backups still hold it.</source>
        <translation>它将从这台电脑上抹除，连同其历史和引用它的提示词。之前的导出文件和备份中仍会保留。</translation>
    </message>
    <message>
        <source>Erase</source>
        <translation>抹除</translation>
    </message>
    <message>
        <source>Erased.</source>
        <translation>已抹除。</translation>
    </message>
    <message>
        <source>Erasing…</source>
        <translation>正在抹除…</translation>
    </message>
</context>
<context>
    <name>CheckEditor</name>
    <message>
        <source>a command passes</source>
        <translation>命令运行通过</translation>
    </message>
    <message>
        <source>a file exists</source>
        <translation>文件存在</translation>
    </message>
    <message>
        <source>a file contains a text</source>
        <translation>文件包含某段文字</translation>
    </message>
    <message>
        <source>a file lacks a text</source>
        <translation>文件不含某段文字</translation>
    </message>
    <message>
        <source>a table has these columns</source>
        <translation>表格有这些列</translation>
    </message>
    <message>
        <source>a table has this many rows</source>
        <translation>表格有这么多行</translation>
    </message>
    <message>
        <source>a total equals an input&apos;s total</source>
        <translation>合计与输入的合计相等</translation>
    </message>
    <message>
        <source>it is short enough</source>
        <translation>篇幅足够短</translation>
    </message>
    <message>
        <source>Kind of check</source>
        <translation>检查类型</translation>
    </message>
    <message>
        <source>Column to add up</source>
        <translation>要合计的列</translation>
    </message>
    <message>
        <source>Add check</source>
        <translation>添加检查</translation>
    </message>
    <message>
        <source>Done when</source>
        <translation>完成条件</translation>
    </message>
    <message>
        <source>Still missing: {0}</source>
        <translation>尚未填写：{0}</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>For example: python test_stats.py</source>
        <translation>例如：python test_stats.py</translation>
    </message>
    <message>
        <source>It runs on the copy after each attempt, and passes if it ends without an error.</source>
        <translation>每次尝试后在副本上运行，无错误结束即为通过。</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Write the text exactly.</source>
        <translation>请一字不差地填写。</translation>
    </message>
    <message>
        <source>Put commas between the names. Their order does not matter.</source>
        <translation>列名之间用逗号分隔，顺序不限。</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>The header does not count.</source>
        <translation>表头不计在内。</translation>
    </message>
    <message>
        <source>Result file</source>
        <translation>结果文件</translation>
    </message>
    <message>
        <source>Its column</source>
        <translation>结果的列</translation>
    </message>
    <message>
        <source>Input file</source>
        <translation>输入文件</translation>
    </message>
    <message>
        <source>The input&apos;s column</source>
        <translation>输入的列</translation>
    </message>
    <message>
        <source>Leave the first column empty if the result only states the total.</source>
        <translation>如果结果只是写出合计，“结果的列”请留空。</translation>
    </message>
    <message>
        <source>At most</source>
        <translation>最多</translation>
    </message>
    <message>
        <source>words</source>
        <translation>词</translation>
    </message>
    <message>
        <source>lines</source>
        <translation>行</translation>
    </message>
    <message>
        <source>characters</source>
        <translation>字符</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>With no file, the limit is on the answer.</source>
        <translation>不填文件时，限制的是回答的篇幅。</translation>
    </message>
    <message>
        <source>Name it as it would be inside the folder.</source>
        <translation>请按它在文件夹内的路径填写。</translation>
    </message>
</context>
<context>
    <name>Chips</name>
    <message>
        <source>Thrice suggests these checks. They count only if you add them.</source>
        <translation>Thrice 建议这些检查。添加后才会生效。</translation>
    </message>
    <message>
        <source>A plan does not use attached files. Name the files in your goal.</source>
        <translation>计划不使用附加的文件。请在目标中写明文件名。</translation>
    </message>
    <message>
        <source>Remove {0}</source>
        <translation>移除 {0}</translation>
    </message>
    <message>
        <source>Done when: {0}</source>
        <translation>完成条件：{0}</translation>
    </message>
    <message>
        <source>Add {0}</source>
        <translation>添加 {0}</translation>
    </message>
</context>
<context>
    <name>Citations</name>
    <message>
        <source>A memory that has been erased</source>
        <translation>一条已抹除的记忆</translation>
    </message>
    <message>
        <source>From memory</source>
        <translation>来自记忆</translation>
    </message>
</context>
<context>
    <name>CodeDiffView</name>
    <message>
        <source>Line {0}</source>
        <translation>第 {0} 行</translation>
    </message>
</context>
<context>
    <name>Comparison</name>
    <message>
        <source>Compare two attempts</source>
        <translation>比较两次尝试</translation>
    </message>
    <message>
        <source>Attempt on the left</source>
        <translation>左侧的尝试</translation>
    </message>
    <message>
        <source>Attempt on the right</source>
        <translation>右侧的尝试</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Where they differ: attempt {0} in red, attempt {1} in green</source>
        <translation>不同之处：红色为尝试 {0}，绿色为尝试 {1}</translation>
    </message>
</context>
<context>
    <name>Composer</name>
    <message>
        <source>Queue</source>
        <comment>a verb</comment>
        <translation>排队</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Do</source>
        <translation>执行</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>提问</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Care</source>
        <translation>细致程度</translation>
    </message>
    <message>
        <source>Quick</source>
        <translation>快速</translation>
    </message>
    <message>
        <source>Careful</source>
        <translation>细致</translation>
    </message>
    <message>
        <source>Takes the first attempt that nothing objects to.</source>
        <translation>采用第一次没有问题的尝试。</translation>
    </message>
    <message>
        <source>Also solves it a second time, to compare.</source>
        <translation>再解一次，以便比较。</translation>
    </message>
    <message>
        <source>Ask a question, or say what should be done.</source>
        <translation>提一个问题，或说明要做什么。</translation>
    </message>
    <message>
        <source>Attach files</source>
        <translation>附加文件</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Add another goal</source>
        <translation>再添加一个目标</translation>
    </message>
    <message>
        <source>Done when…</source>
        <translation>完成条件…</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>Ask about your files, your library or what Thrice remembers.</source>
        <translation>就你的文件、资料库或 Thrice 的记忆提问。</translation>
    </message>
    <message>
        <source>Optional: what to look for, in your own words, one angle a line.</source>
        <translation>可选：用自己的话写下要关注什么，每行一个角度。</translation>
    </message>
    <message>
        <source>Describe a large goal. Thrice breaks it into steps to edit and run.</source>
        <translation>描述一个大目标。Thrice 会把它拆成可编辑、可运行的步骤。</translation>
    </message>
    <message>
        <source>Say what to do, or leave this empty for the agent&apos;s own goal: {0}</source>
        <translation>说明要做什么，或留空以使用智能体的自带目标：{0}</translation>
    </message>
</context>
<context>
    <name>Conduct</name>
    <message>
        <source>Agent</source>
        <translation>智能体</translation>
    </message>
    <message>
        <source>Edit agents…</source>
        <translation>编辑智能体…</translation>
    </message>
    <message>
        <source>Approval</source>
        <translation>批准方式</translation>
    </message>
    <message>
        <source>Ask me at each step</source>
        <translation>每一步都问我</translation>
    </message>
    <message>
        <source>Ask me before applying</source>
        <translation>应用前问我</translation>
    </message>
    <message>
        <source>Apply when there is no doubt</source>
        <translation>没有疑点时直接应用</translation>
    </message>
    <message>
        <source>General agent</source>
        <translation>通用智能体</translation>
    </message>
</context>
<context>
    <name>CritiqueCard</name>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Choose a cell to see its evidence.</source>
        <translation>选择一个单元格以查看依据。</translation>
    </message>
    <message>
        <source>Checks by attempt</source>
        <translation>各次尝试的检查结果</translation>
    </message>
    <message>
        <source>Attempt {0} · {1}</source>
        <translation>尝试 {0} · {1}</translation>
    </message>
    <message>
        <source>Close the cell</source>
        <translation>关闭单元格</translation>
    </message>
    <message>
        <source>Expected</source>
        <translation>预期</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>实际情况</translation>
    </message>
</context>
<context>
    <name>CritiqueGrid</name>
    <message>
        <source>Checks by attempt</source>
        <translation>各次尝试的检查结果</translation>
    </message>
</context>
<context>
    <name>CritiqueModel</name>
    <message>
        <source>Not checked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>{0}, attempt {1}: {2}</source>
        <translation>{0}，尝试 {1}：{2}</translation>
    </message>
    <message>
        <source>Attempt {0}</source>
        <translation>尝试 {0}</translation>
    </message>
</context>
<context>
    <name>DataTab</name>
    <message>
        <source>Backups (*.zip)</source>
        <translation>备份 (*.zip)</translation>
    </message>
    <message>
        <source>Backups</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>Back up</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>One file with your tasks, memories and settings, but no models or keys.</source>
        <translation>把任务、记忆和设置存为一个文件，不含模型和密钥。</translation>
    </message>
    <message>
        <source>Back up…</source>
        <translation>备份…</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Goes back to a backup. What Thrice holds now is set aside, not deleted.</source>
        <translation>回到某个备份。Thrice 现有的数据会另行保存，不会删除。</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>恢复…</translation>
    </message>
    <message>
        <source>Where your data is</source>
        <translation>数据的位置</translation>
    </message>
    <message>
        <source>Data folder</source>
        <translation>数据文件夹</translation>
    </message>
    <message>
        <source>Open the folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Days to undo</source>
        <translation>可撤销天数</translation>
    </message>
    <message>
        <source>For how many days applied changes can be undone.</source>
        <translation>已应用的更改在多少天内可以撤销。</translation>
    </message>
    <message>
        <source>Backing up</source>
        <translation>正在备份</translation>
    </message>
    <message>
        <source>Tasks: {0}. Memories: {1}. Size: {2}. It will keep what you erase later.</source>
        <translation>任务：{0}。记忆：{1}。大小：{2}。你日后抹除的内容仍会留在其中。</translation>
    </message>
    <message>
        <source>Saved {0}</source>
        <translation>已保存 {0}</translation>
    </message>
    <message>
        <source>Restore a backup</source>
        <translation>恢复备份</translation>
    </message>
    <message>
        <source>Running tasks are stopped. Your present tasks, memories and settings are set aside in the data folder, and the backup&apos;s take their place.</source>
        <translation>正在运行的任务将被停止。现有的任务、记忆和设置会另存到数据文件夹中，并由备份中的内容取代。</translation>
    </message>
    <message>
        <source>Restore {0}?</source>
        <translation>恢复 {0}？</translation>
    </message>
    <message>
        <source>This is stopped too:</source>
        <translation>以下工作也会停止：</translation>
    </message>
</context>
<context>
    <name>Dates</name>
    <message>
        <source>d MMM yyyy, HH:mm</source>
        <translation>yyyy年M月d日 HH:mm</translation>
    </message>
</context>
<context>
    <name>Detail</name>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>A pinned memory goes into every task.</source>
        <translation>固定的记忆会用于每个任务。</translation>
    </message>
    <message>
        <source>Erase</source>
        <translation>抹除</translation>
    </message>
    <message>
        <source>Helpful</source>
        <translation>有帮助</translation>
    </message>
    <message>
        <source>Not helpful</source>
        <translation>没帮助</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Disable</source>
        <translation>停用</translation>
    </message>
    <message>
        <source>Approve</source>
        <translation>批准</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Use only here</source>
        <translation>仅用于此项目</translation>
    </message>
    <message>
        <source>Use everywhere</source>
        <translation>用于所有项目</translation>
    </message>
</context>
<context>
    <name>Dialog</name>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Discard what you typed?</source>
        <translation>放弃已输入的内容？</translation>
    </message>
    <message>
        <source>It has not been saved.</source>
        <translation>内容尚未保存。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>EmbedderStep</name>
    <message>
        <source>Let memory search by meaning</source>
        <translation>让记忆能按语义搜索</translation>
    </message>
    <message>
        <source>A second, small model finds your notes even when you ask in other words or another language.</source>
        <translation>借助另一个小模型，即使换了说法或语言，也能找到你的笔记。</translation>
    </message>
    <message>
        <source>It is downloaded once from Hugging Face, and then works offline.</source>
        <translation>只需从 Hugging Face 下载一次，之后即可离线使用。</translation>
    </message>
    <message>
        <source>Until then memory searches by keyword. You can add it later in Settings.</source>
        <translation>在此之前，记忆按关键词搜索。你可以稍后在“设置”中添加。</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>暂不</translation>
    </message>
    <message>
        <source>Downloading</source>
        <translation>正在下载</translation>
    </message>
</context>
<context>
    <name>Ending</name>
    <message>
        <source>Reply</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>Keep trying</source>
        <translation>继续尝试</translation>
    </message>
    <message>
        <source>In this project</source>
        <translation>在此项目中</translation>
    </message>
    <message>
        <source>Everywhere</source>
        <translation>所有项目</translation>
    </message>
    <message>
        <source>Remember this for next time?</source>
        <translation>要记住它，下次照做吗？</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>再次运行</translation>
    </message>
    <message>
        <source>Thrice could not do this</source>
        <translation>Thrice 未能完成此任务</translation>
    </message>
    <message>
        <source>This task was stopped</source>
        <translation>此任务已停止</translation>
    </message>
    <message>
        <source>Same as last time</source>
        <translation>与上次相同</translation>
    </message>
    <message>
        <source>The goal, files, checks and model are those of an earlier task.</source>
        <translation>目标、文件、检查和模型都与之前的一个任务相同。</translation>
    </message>
    <message>
        <source>Work it out afresh</source>
        <translation>重新做一遍</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
</context>
<context>
    <name>ExampleStep</name>
    <message>
        <source>Try an example</source>
        <translation>试试示例</translation>
    </message>
    <message>
        <source>Thrice is ready. It works on a copy, checks its own attempts, and changes your files only when you agree.</source>
        <translation>Thrice 已就绪。它在副本上工作，检查自己的每次尝试，经你同意才更改你的文件。</translation>
    </message>
    <message>
        <source>Start with my own work</source>
        <translation>直接开始我的工作</translation>
    </message>
</context>
<context>
    <name>Examples</name>
    <message>
        <source>Fix a bug</source>
        <translation>修复缺陷</translation>
    </message>
    <message>
        <source>Fix the median in stats.py</source>
        <translation>修复 stats.py 中的 median</translation>
    </message>
    <message>
        <source>Total a table</source>
        <translation>汇总表格</translation>
    </message>
    <message>
        <source>Total expenses.csv by category into totals.csv, with the columns category and amount</source>
        <translation>按 category 汇总 expenses.csv，写入 totals.csv，包含 category 和 amount 两列</translation>
    </message>
    <message>
        <source>garden-notes</source>
        <translation>garden-notes-zh</translation>
    </message>
    <message>
        <source>Ask your notes</source>
        <translation>向笔记提问</translation>
    </message>
    <message>
        <source>When is the water turned on?</source>
        <translation>什么时候开始供水？</translation>
    </message>
    <message>
        <source>The example cannot be copied: {0}.</source>
        <translation>无法复制示例：{0}。</translation>
    </message>
    <message>
        <source>Free some space or correct the folder&apos;s permissions.</source>
        <translation>请腾出一些空间，或修正文件夹的权限。</translation>
    </message>
</context>
<context>
    <name>Exchanges</name>
    <message>
        <source>Planned again with your words</source>
        <translation>已根据你的话重新规划</translation>
    </message>
    <message>
        <source>Resumed</source>
        <translation>已继续</translation>
    </message>
    <message>
        <source>You gave no answer.</source>
        <translation>你没有回答。</translation>
    </message>
    <message>
        <source>You approved: {0}</source>
        <translation>你已批准：{0}</translation>
    </message>
    <message>
        <source>You refused: {0}</source>
        <translation>你已拒绝：{0}</translation>
    </message>
</context>
<context>
    <name>Failure</name>
    <message>
        <source>The folder is {0}</source>
        <translation>该文件夹是 {0}</translation>
    </message>
    <message>
        <source>Thrice cannot open its data folder</source>
        <translation>Thrice 无法打开数据文件夹</translation>
    </message>
</context>
<context>
    <name>FileCard</name>
    <message>
        <source>Apply {0}</source>
        <translation>应用 {0}</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>已修改</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>Overwritten</source>
        <translation>被覆盖</translation>
    </message>
    <message>
        <source>Applied</source>
        <translation>已应用</translation>
    </message>
    <message>
        <source>Form</source>
        <translation>显示方式</translation>
    </message>
    <message>
        <source>Marked</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>逐行</translation>
    </message>
    <message>
        <source>Partly applied</source>
        <translation>已部分应用</translation>
    </message>
    <message>
        <source>Hide the changes</source>
        <translation>隐藏更改</translation>
    </message>
    <message>
        <source>Show the changes</source>
        <translation>显示更改</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在比较…</translation>
    </message>
    <message>
        <source>The new text</source>
        <translation>新文本</translation>
    </message>
    <message>
        <source>Tracked changes</source>
        <translation>修订</translation>
    </message>
    <message>
        <source>1 cell differs</source>
        <translation>1 个单元格不同</translation>
    </message>
    <message>
        <source>{0} cells differ</source>
        <translation>{0} 个单元格不同</translation>
    </message>
    <message>
        <source>1 row</source>
        <translation>1 行</translation>
    </message>
    <message>
        <source>{0} rows</source>
        <translation>{0} 行</translation>
    </message>
    <message>
        <source>Sheet: {0}</source>
        <translation>工作表：{0}</translation>
    </message>
    <message>
        <source>Lines: {0} added, {1} removed</source>
        <translation>新增 {0} 行，删除 {1} 行</translation>
    </message>
    <message>
        <source>Lines not shown: {0}</source>
        <translation>另有 {0} 行未显示</translation>
    </message>
</context>
<context>
    <name>Filters</name>
    <message>
        <source>Search memory</source>
        <translation>搜索记忆</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>All kinds</source>
        <translation>所有类型</translation>
    </message>
    <message>
        <source>All projects</source>
        <translation>所有项目</translation>
    </message>
    <message>
        <source>Here and everywhere</source>
        <translation>此项目和所有项目通用的</translation>
    </message>
    <message>
        <source>Projects</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Memories by state</source>
        <translation>按状态分类的记忆</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Suggested</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Retired</source>
        <translation>已停用</translation>
    </message>
    <message>
        <source>Conflicts</source>
        <translation>冲突</translation>
    </message>
    <message>
        <source>Proposals</source>
        <translation>提议</translation>
    </message>
    <message>
        <source>Everywhere</source>
        <translation>所有项目</translation>
    </message>
</context>
<context>
    <name>FirstAttempts</name>
    <message>
        <source>With memory</source>
        <translation>使用记忆</translation>
    </message>
    <message>
        <source>Without memory</source>
        <translation>不使用记忆</translation>
    </message>
    <message>
        <source>{0} of {1} ({2} to {3})</source>
        <translation>{1} 个中的 {0} 个（{2} 至 {3}）</translation>
    </message>
    <message>
        <source>Each line is a 95% interval.</source>
        <translation>每条线是 95% 置信区间。</translation>
    </message>
    <message>
        <source>The 95% intervals overlap: these are too few tasks to tell.</source>
        <translation>95% 置信区间有重叠：任务太少，还无法判断。</translation>
    </message>
    <message>
        <source>Right at the first attempt, on your checked tasks</source>
        <translation>在有检查的任务中，第一次尝试就做对的比例</translation>
    </message>
</context>
<context>
    <name>Fit</name>
    <message>
        <source>Fits the GPU (needs about {0})</source>
        <translation>可完全载入 GPU（约需 {0}）</translation>
    </message>
    <message>
        <source>Fits, partly on the GPU (needs about {0})</source>
        <translation>可运行，部分载入 GPU（约需 {0}）</translation>
    </message>
    <message>
        <source>Fits in memory (needs about {0})</source>
        <translation>内存够用（约需 {0}）</translation>
    </message>
    <message>
        <source>Too large for this computer (needs about {0})</source>
        <translation>对这台电脑来说太大（约需 {0}）</translation>
    </message>
    <message>
        <source>This computer has {0} of memory, and {1}.</source>
        <translation>这台电脑有 {0} 内存，以及 {1}。</translation>
    </message>
    <message>
        <source>This computer has {0} of memory. No GPU was found.</source>
        <translation>这台电脑有 {0} 内存。未发现 GPU。</translation>
    </message>
    <message>
        <source>Small and quick, for a computer with little memory.</source>
        <translation>小巧快速，适合内存较少的电脑。</translation>
    </message>
    <message>
        <source>A good balance for most laptops. Speaks many languages.</source>
        <translation>性能均衡，适合大多数笔记本电脑。支持多种语言。</translation>
    </message>
    <message>
        <source>More capable. Slow without a GPU.</source>
        <translation>能力更强。没有 GPU 时较慢。</translation>
    </message>
    <message>
        <source>Reasons before it answers. For a large GPU.</source>
        <translation>先推理再回答。适合大显存 GPU。</translation>
    </message>
    <message>
        <source>The strongest here. For a GPU with 24 GB.</source>
        <translation>这里最强的模型。适合 24 GB 显存的 GPU。</translation>
    </message>
</context>
<context>
    <name>FolderPanel</name>
    <message>
        <source>Try one of these</source>
        <translation>试试这些</translation>
    </message>
    <message>
        <source>In this folder</source>
        <translation>此文件夹中</translation>
    </message>
    <message>
        <source>Use {0}</source>
        <translation>使用 {0}</translation>
    </message>
    <message>
        <source>and {0} more</source>
        <translation>另有 {0} 个</translation>
    </message>
</context>
<context>
    <name>Footer</name>
    <message>
        <source>Save as job</source>
        <translation>存为例行任务</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Apply selected</source>
        <translation>应用所选</translation>
    </message>
    <message>
        <source>{0} of {1} files selected</source>
        <translation>已选 {0} 个文件，共 {1} 个</translation>
    </message>
    <message>
        <source>Part of 1 file selected</source>
        <translation>已选 1 个文件的一部分</translation>
    </message>
    <message>
        <source>1 file selected</source>
        <translation>已选 1 个文件</translation>
    </message>
    <message>
        <source>Nothing selected</source>
        <translation>未选择任何内容</translation>
    </message>
</context>
<context>
    <name>GeneralTab</name>
    <message>
        <source>System</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>Light, dark, or whichever your computer uses.</source>
        <translation>浅色、深色，或与电脑保持一致。</translation>
    </message>
    <message>
        <source>For the window. Answers follow the language that you write in.</source>
        <translation>窗口所用的语言。回答会使用你输入的语言。</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Approval</source>
        <translation>批准方式</translation>
    </message>
    <message>
        <source>When Thrice waits for your consent. Applied changes can be undone.</source>
        <translation>Thrice 何时等待你同意。已应用的更改可以撤销。</translation>
    </message>
    <message>
        <source>How long Thrice tries</source>
        <translation>Thrice 尝试多久</translation>
    </message>
    <message>
        <source>Rounds</source>
        <translation>轮数</translation>
    </message>
    <message>
        <source>Time for a goal</source>
        <translation>每个目标的时限</translation>
    </message>
    <message>
        <source> s</source>
        <translation> 秒</translation>
    </message>
    <message>
        <source>After this, Thrice stops and shows its best attempt.</source>
        <translation>超时后，Thrice 会停止并给出最佳尝试。</translation>
    </message>
    <message>
        <source>How the model works</source>
        <translation>模型的工作方式</translation>
    </message>
    <message>
        <source>Context size</source>
        <translation>上下文大小</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>Ask me at each step</source>
        <translation>每一步都问我</translation>
    </message>
    <message>
        <source>Ask me before applying</source>
        <translation>应用前问我</translation>
    </message>
    <message>
        <source>Apply when there is no doubt</source>
        <translation>没有疑点时直接应用</translation>
    </message>
    <message>
        <source>A round is a few attempts. After the last round, Thrice gives its best.</source>
        <translation>一轮包含几次尝试。最后一轮结束后，Thrice 给出最好的结果。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>How many tokens the model sees at once. More takes more memory.</source>
        <translation>模型一次能看到多少 token。越大越占内存。</translation>
    </message>
    <message>
        <source>Low is steady, high is varied. Automatic suits it to each task.</source>
        <translation>越低越稳定，越高越多变。“自动”会按任务调整。</translation>
    </message>
    <message>
        <source>Thinking</source>
        <translation>思考</translation>
    </message>
    <message>
        <source>Lets a model that can do so reason before it answers. Slower.</source>
        <translation>让支持思考的模型先推理再回答。速度较慢。</translation>
    </message>
</context>
<context>
    <name>Goal</name>
    <message>
        <source>Review {0}</source>
        <translation>审阅 {0}</translation>
    </message>
</context>
<context>
    <name>GoalDialog</name>
    <message>
        <source>Change the goal</source>
        <translation>修改目标</translation>
    </message>
    <message>
        <source>Your words</source>
        <translation>你的原话</translation>
    </message>
    <message>
        <source>What Thrice should do</source>
        <translation>Thrice 该做什么</translation>
    </message>
    <message>
        <source>Add files…</source>
        <translation>添加文件…</translation>
    </message>
    <message>
        <source>A file that your words name is always used.</source>
        <translation>你提到的文件总会被使用。</translation>
    </message>
    <message>
        <source>Files to use</source>
        <translation>要使用的文件</translation>
    </message>
    <message>
        <source>Start over</source>
        <translation>重新开始</translation>
    </message>
</context>
<context>
    <name>GoalList</name>
    <message>
        <source>Goal {0}</source>
        <translation>目标 {0}</translation>
    </message>
    <message>
        <source>And then…</source>
        <translation>然后…</translation>
    </message>
    <message>
        <source>Do this earlier</source>
        <translation>提前此目标</translation>
    </message>
    <message>
        <source>Remove this goal</source>
        <translation>移除此目标</translation>
    </message>
</context>
<context>
    <name>GoalSection</name>
    <message>
        <source>Change</source>
        <translation>修改</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Change the goal</source>
        <translation>修改目标</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>Goal: {0}</source>
        <translation>目标：{0}</translation>
    </message>
</context>
<context>
    <name>Grounds</name>
    <message>
        <source>Applies to tasks like</source>
        <translation>适用于这类任务</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>Stop checking</source>
        <translation>停止检查</translation>
    </message>
    <message>
        <source>Check this</source>
        <translation>检查此项</translation>
    </message>
    <message>
        <source>Not checked: {0}</source>
        <translation>未检查：{0}</translation>
    </message>
    <message>
        <source>Task {0} that it was drawn from</source>
        <translation>来源任务 {0}</translation>
    </message>
    <message>
        <source>Test it on past tasks</source>
        <translation>用过往任务测试</translation>
    </message>
    <message>
        <source>It is used only if you approve it.</source>
        <translation>经你批准后才会使用。</translation>
    </message>
    <message>
        <source>It is used once it wins a trial, or if you approve it.</source>
        <translation>它在对比试验中胜出或经你批准后才会使用。</translation>
    </message>
    <message>
        <source>Lately, the tasks that used it have failed.</source>
        <translation>最近用到它的任务都失败了。</translation>
    </message>
    <message>
        <source>Lately, the tasks that used it have passed their checks.</source>
        <translation>最近用到它的任务都通过了检查。</translation>
    </message>
    <message>
        <source>Too few checked tasks have used it to tell.</source>
        <translation>用过它且经过检查的任务太少，尚无法判断。</translation>
    </message>
    <message>
        <source>With it, a replay of its own task passed.</source>
        <translation>用上它后，重放其来源任务时通过了。</translation>
    </message>
    <message>
        <source>With it, a replay of its own task failed.</source>
        <translation>用上它后，重放其来源任务时失败了。</translation>
    </message>
</context>
<context>
    <name>Halves</name>
    <message>
        <source>Show the conversation beside it</source>
        <translation>在旁边显示对话</translation>
    </message>
    <message>
        <source>Use the whole width</source>
        <translation>使用全部宽度</translation>
    </message>
</context>
<context>
    <name>HealthWatch</name>
    <message>
        <source>Set up…</source>
        <translation>设置向导…</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新查找</translation>
    </message>
    <message>
        <source>Thrice needs a model before it can work</source>
        <translation>Thrice 需要模型才能工作</translation>
    </message>
    <message>
        <source>Use a context of {0} tokens</source>
        <translation>改用 {0} token 的上下文</translation>
    </message>
    <message>
        <source>Choose another model</source>
        <translation>选择其他模型</translation>
    </message>
    <message>
        <source>{0} may not fit in this computer&apos;s memory</source>
        <translation>这台电脑的内存可能装不下 {0}</translation>
    </message>
    <message>
        <source>With a context of {0} tokens it needs about {1}.</source>
        <translation>上下文为 {0} token 时，它约需 {1}。</translation>
    </message>
</context>
<context>
    <name>HelpDialog</name>
    <message>
        <source>Help</source>
        <translation>帮助</translation>
    </message>
    <message>
        <source>Kinds of help</source>
        <translation>帮助类别</translation>
    </message>
    <message>
        <source>How it works</source>
        <translation>使用方法</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>About</source>
        <translation>关于</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Open a folder, and say in your own words what you want. It helps to name the file.</source>
        <translation>打开一个文件夹，用自己的话说出你想要什么。写明文件名会有帮助。</translation>
    </message>
    <message>
        <source>Thrice shows what it took you to mean, and which files it will use. Press Change if that is not it.</source>
        <translation>Thrice 会显示它对你的意思的理解，以及将使用哪些文件。如果不对，请按“修改”。</translation>
    </message>
    <message>
        <source>It makes attempts on a copy of the folder, and says what was wrong with each. If one is good enough for you, use it without waiting for the rest.</source>
        <translation>它在文件夹的副本上尝试，并说明每次的问题。如果某次已经够好，你可以直接采用，不必等其余的。</translation>
    </message>
    <message>
        <source>The model is small and can be wrong. Read what the result covered, and how sure Thrice is. Green means that your check or a second attempt confirms it.</source>
        <translation>模型很小，可能出错。请留意结果覆盖了什么，以及 Thrice 有多大把握。绿色表示你的检查或另一次尝试证实了它。</translation>
    </message>
    <message>
        <source>Your files change only when you press Apply, unless you choose otherwise. Undo puts them back.</source>
        <translation>除非你另有选择，只有按“应用”后你的文件才会改变。“撤销”可以恢复。</translation>
    </message>
    <message>
        <source>Reply to go on from a result. Thrice keeps your reply as a rule only if you ask.</source>
        <translation>回复即可在结果的基础上继续。只有你要求时，Thrice 才会把回复记为规则。</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>New line</source>
        <translation>换行</translation>
    </message>
    <message>
        <source>Apply the selected changes</source>
        <translation>应用所选更改</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>New task</source>
        <translation>新建任务</translation>
    </message>
    <message>
        <source>Open a folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Undo typing, never files</source>
        <translation>撤销输入，不会撤销文件更改</translation>
    </message>
    <message>
        <source>An assistant for your files that runs on your own computer.</source>
        <translation>在你自己的电脑上运行的文件助手。</translation>
    </message>
    <message>
        <source>Your tasks and memories are kept in {0}</source>
        <translation>你的任务和记忆保存在 {0}</translation>
    </message>
    <message>
        <source>It uses Qt {0} under the LGPL, icons from Lucide and the typeface Inter.</source>
        <translation>它使用了 Qt {0}（LGPL 许可）、Lucide 图标和 Inter 字体。</translation>
    </message>
</context>
<context>
    <name>HostCard</name>
    <message>
        <source>Address of the server</source>
        <translation>服务器地址</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Ollama, LM Studio, Jan, llama-server or vLLM, here or on another computer.</source>
        <translation>Ollama、LM Studio、Jan、llama-server 或 vLLM，可在本机或另一台电脑上。</translation>
    </message>
    <message>
        <source>Where the model runs</source>
        <translation>模型的运行位置</translation>
    </message>
    <message>
        <source>Only if the server asks for one.</source>
        <translation>仅在服务器要求时填写。</translation>
    </message>
    <message>
        <source>Running on this computer</source>
        <translation>正在本机运行</translation>
    </message>
    <message>
        <source>Your text leaves this computer, for {0}</source>
        <translation>你的文本会离开这台电脑，发往 {0}</translation>
    </message>
    <message>
        <source>That is your tasks, the files that they read, and memories.</source>
        <translation>包括你的任务、任务读取的文件和记忆。</translation>
    </message>
    <message>
        <source>Go back to this computer</source>
        <translation>改回这台电脑</translation>
    </message>
    <message>
        <source>The variable OLLAMA_HOST says so.</source>
        <translation>这是由环境变量 OLLAMA_HOST 指定的。</translation>
    </message>
    <message>
        <source>Thrice uses the server at {0}</source>
        <translation>Thrice 使用 {0} 上的服务器</translation>
    </message>
    <message>
        <source>It runs on this computer.</source>
        <translation>它在本机运行。</translation>
    </message>
    <message>
        <source>Go back to Ollama</source>
        <translation>改回 Ollama</translation>
    </message>
    <message>
        <source>Give its key</source>
        <translation>填写密钥</translation>
    </message>
    <message>
        <source>A server that wants a key</source>
        <translation>需要密钥的服务器</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>Use {0}</source>
        <translation>使用 {0}</translation>
    </message>
    <message>
        <source>Your tasks, the files that they read, and memories will be sent there. If that is another computer and the address does not begin with https, others on the network can read them.</source>
        <translation>你的任务、任务读取的文件和记忆都会发送到那里。如果那是另一台电脑，且地址不以 https 开头，网络上的其他人可以读到它们。</translation>
    </message>
    <message>
        <source>Send your text to {0}?</source>
        <translation>将你的文本发送到 {0}？</translation>
    </message>
    <message>
        <source>Send it there</source>
        <translation>确认发送</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>正在连接</translation>
    </message>
</context>
<context>
    <name>HunkView</name>
    <message>
        <source>Change {0} of {1}</source>
        <translation>第 {0} 处更改，共 {1} 处</translation>
    </message>
    <message>
        <source>Apply change {0} of {1}</source>
        <translation>应用第 {0} 处更改，共 {1} 处</translation>
    </message>
    <message>
        <source>Applied</source>
        <translation>已应用</translation>
    </message>
    <message>
        <source>Line {0}</source>
        <translation>第 {0} 行</translation>
    </message>
</context>
<context>
    <name>Imports</name>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Taking in changes</source>
        <translation>正在同步更改</translation>
    </message>
    <message>
        <source>1 file to go</source>
        <translation>还剩 1 个文件</translation>
    </message>
    <message>
        <source>{0} files to go</source>
        <translation>还剩 {0} 个文件</translation>
    </message>
    <message>
        <source>Looking for files</source>
        <translation>正在查找文件</translation>
    </message>
    <message>
        <source>Importing into the library</source>
        <translation>正在导入资料库</translation>
    </message>
    <message>
        <source>Reading and indexing</source>
        <translation>正在读取并建立索引</translation>
    </message>
</context>
<context>
    <name>InstructionsNote</name>
    <message>
        <source>Read them…</source>
        <translation>查看…</translation>
    </message>
    <message>
        <source>Thrice follows the instructions in AGENTS.md.</source>
        <translation>Thrice 会遵循 AGENTS.md 中的指示。</translation>
    </message>
    <message>
        <source>The instructions in AGENTS.md have changed, and are not followed.</source>
        <translation>AGENTS.md 中的指示已变动，目前不会遵循。</translation>
    </message>
    <message>
        <source>AGENTS.md has instructions. They count only if you trust them.</source>
        <translation>AGENTS.md 中有指示。经你信任后才会生效。</translation>
    </message>
    <message>
        <source>This folder&apos;s instructions</source>
        <translation>此文件夹的指示</translation>
    </message>
    <message>
        <source>Once you trust this text, the model reads it in every task here. If the file changes, Thrice asks again.</source>
        <translation>信任这段文本后，模型在此处的每个任务中都会读到它。如果文件变动，Thrice 会再次询问。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Stop following them</source>
        <translation>不再遵循</translation>
    </message>
    <message>
        <source>Trust them</source>
        <translation>信任</translation>
    </message>
</context>
<context>
    <name>ItemPane</name>
    <message>
        <source>Watch for changes</source>
        <translation>监视更改</translation>
    </message>
    <message>
        <source>Files by outcome</source>
        <translation>按结果分类的文件</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Show folder</source>
        <translation>显示文件夹</translation>
    </message>
    <message>
        <source>Look for changes now</source>
        <translation>立即检查更改</translation>
    </message>
    <message>
        <source>Remove from the library</source>
        <translation>从资料库中移除</translation>
    </message>
    <message>
        <source>View</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Imported {0}</source>
        <translation>已导入 {0}</translation>
    </message>
    <message>
        <source>Could not be read {0}</source>
        <translation>无法读取 {0}</translation>
    </message>
    <message>
        <source>Left out {0}</source>
        <translation>已略过 {0}</translation>
    </message>
    <message>
        <source>1 passage</source>
        <translation>1 个片段</translation>
    </message>
    <message>
        <source>{0} passages</source>
        <translation>{0} 个片段</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Add…</source>
        <translation>添加…</translation>
    </message>
</context>
<context>
    <name>Keeping</name>
    <message>
        <source>Copy the answer</source>
        <translation>复制回答</translation>
    </message>
    <message>
        <source>Copy a report</source>
        <translation>复制报告</translation>
    </message>
    <message>
        <source>Save a report…</source>
        <translation>保存报告…</translation>
    </message>
    <message>
        <source>Save the record as JSON…</source>
        <translation>将记录存为 JSON…</translation>
    </message>
    <message>
        <source>Copy the diff</source>
        <translation>复制差异</translation>
    </message>
    <message>
        <source>Save the diff…</source>
        <translation>保存差异…</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>It waits on the Work page, ready for the next file.</source>
        <translation>它就在“工作”页上，随时可处理下一个文件。</translation>
    </message>
    <message>
        <source>Saved the job {0}</source>
        <translation>已保存例行任务 {0}</translation>
    </message>
    <message>
        <source>Show the job</source>
        <translation>查看例行任务</translation>
    </message>
    <message>
        <source>No program here opens it.</source>
        <translation>这台电脑上没有能打开它的程序。</translation>
    </message>
    <message>
        <source>Delete this task?</source>
        <translation>删除此任务？</translation>
    </message>
    <message>
        <source>The whole conversation, its pending changes and its Undo go. Your files stay as they are.</source>
        <translation>整个对话、待应用的更改和撤销记录都会删除。你的文件保持不变。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>KeyDialog</name>
    <message>
        <source>Add a key</source>
        <translation>添加密钥</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Its name, such as CALENDAR_TOKEN</source>
        <translation>名称，如 CALENDAR_TOKEN</translation>
    </message>
    <message>
        <source>The key itself</source>
        <translation>密钥内容</translation>
    </message>
</context>
<context>
    <name>Launcher</name>
    <message>
        <source>Tasks: {0}. Memories: {1}.</source>
        <translation>任务：{0}。记忆：{1}。</translation>
    </message>
    <message>
        <source>What Thrice held before is in {0}</source>
        <translation>Thrice 原有的数据在 {0}</translation>
    </message>
    <message>
        <source>Its plugins are not in use. They are in {0}</source>
        <translation>备份中的插件未启用，位于 {0}</translation>
    </message>
    <message>
        <source>The backup is restored</source>
        <translation>备份已恢复</translation>
    </message>
</context>
<context>
    <name>Learning</name>
    <message>
        <source>Learn a rule</source>
        <translation>归纳规则</translation>
    </message>
    <message>
        <source>Select two or more examples with Shift or Ctrl, and Thrice finds their rule.</source>
        <translation>按住 Shift 或 Ctrl 选择至少两个示例，Thrice 会归纳出规则。</translation>
    </message>
    <message>
        <source>Replaying tasks with and without the lesson</source>
        <translation>正在重放任务，对比有无这条经验的效果</translation>
    </message>
    <message>
        <source>To learn a rule, select 2 or more memories</source>
        <translation>要归纳规则，请选择至少 2 条记忆</translation>
    </message>
    <message>
        <source>Select at most {0}</source>
        <translation>最多选择 {0} 条</translation>
    </message>
    <message>
        <source>{0} selected</source>
        <translation>已选 {0} 条</translation>
    </message>
    <message>
        <source>Looking for a rule</source>
        <translation>正在归纳规则</translation>
    </message>
</context>
<context>
    <name>LearningTab</name>
    <message>
        <source>On</source>
        <translation>开</translation>
    </message>
    <message>
        <source>Set up…</source>
        <translation>启用…</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Search by meaning</source>
        <translation>按语义搜索</translation>
    </message>
    <message>
        <source>Finds memories asked for in other words. Without it, keywords are used.</source>
        <translation>换了说法也能找到记忆。关闭后按关键词搜索。</translation>
    </message>
    <message>
        <source>Relevance needed</source>
        <translation>最低相关度</translation>
    </message>
    <message>
        <source>A memory that matches a task less well than this is not used for it.</source>
        <translation>与任务的匹配度低于此值的记忆不会被使用。</translation>
    </message>
    <message>
        <source> h</source>
        <translation> 小时</translation>
    </message>
    <message>
        <source> s</source>
        <translation> 秒</translation>
    </message>
    <message>
        <source>Reflection</source>
        <translation>反思</translation>
    </message>
    <message>
        <source>Reflect in the background</source>
        <translation>在后台反思</translation>
    </message>
    <message>
        <source>Thrice looks for lessons in past tasks, and gives way when you start one.</source>
        <translation>Thrice 从过往任务中总结经验；你一开始任务，它就会让路。</translation>
    </message>
    <message>
        <source>After a score below</source>
        <translation>得分阈值</translation>
    </message>
    <message>
        <source>A task that scores less than this starts a reflection.</source>
        <translation>任务得分低于此值，就开始一次反思。</translation>
    </message>
    <message>
        <source>After this many tasks</source>
        <translation>任务数量</translation>
    </message>
    <message>
        <source>It also starts once this many new tasks are done.</source>
        <translation>新完成的任务达到此数量，也会开始反思。</translation>
    </message>
    <message>
        <source>After this long</source>
        <translation>间隔时间</translation>
    </message>
    <message>
        <source>And after this time, if there are new tasks to look at.</source>
        <translation>经过这段时间后，如有新任务可回顾，也会开始反思。</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>时间上限</translation>
    </message>
    <message>
        <source>One reflection takes no longer than this.</source>
        <translation>一次反思最多用这么长时间。</translation>
    </message>
    <message>
        <source>Token limit</source>
        <translation>Token 上限</translation>
    </message>
    <message>
        <source>One reflection has the model read and write no more than this.</source>
        <translation>一次反思中，模型最多读写这么多 token。</translation>
    </message>
    <message>
        <source>Goals met</source>
        <translation>目标达成</translation>
    </message>
    <message>
        <source>Whether the task&apos;s goals were reached.</source>
        <translation>任务的目标是否达成。</translation>
    </message>
    <message>
        <source>Useful steps</source>
        <translation>有效步骤</translation>
    </message>
    <message>
        <source>How few of its steps were wasted.</source>
        <translation>白费的步骤越少越好。</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>开销</translation>
    </message>
    <message>
        <source>How little it took in tokens, time and memory.</source>
        <translation>所用的 token、时间和内存越少越好。</translation>
    </message>
    <message>
        <source>Recovery</source>
        <translation>纠错</translation>
    </message>
    <message>
        <source>How few rounds it needed after a failure.</source>
        <translation>失败后所需的轮数越少越好。</translation>
    </message>
    <message>
        <source>Your feedback</source>
        <translation>你的反馈</translation>
    </message>
    <message>
        <source>Your Right and Wrong, corrections and undos.</source>
        <translation>你给出的“正确”与“错误”、纠正和撤销。</translation>
    </message>
    <message>
        <source>Reset the weights</source>
        <translation>重置权重</translation>
    </message>
    <message>
        <source>What counts in a task&apos;s score</source>
        <translation>任务得分的构成</translation>
    </message>
</context>
<context>
    <name>LibraryPage</name>
    <message>
        <source>Files and folders</source>
        <translation>文件和文件夹</translation>
    </message>
    <message>
        <source>Give Thrice something to read</source>
        <translation>给 Thrice 一些可读的资料</translation>
    </message>
    <message>
        <source>Drop notes, documents, scans, mail or tables here. Answers will cite them.</source>
        <translation>把笔记、文档、扫描件、邮件或表格拖到这里。回答会引用它们。</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>资料库</translation>
    </message>
    <message>
        <source>Add files…</source>
        <translation>添加文件…</translation>
    </message>
    <message>
        <source>Add files</source>
        <translation>添加文件</translation>
    </message>
    <message>
        <source>Add a folder</source>
        <translation>添加文件夹</translation>
    </message>
    <message>
        <source>1 file</source>
        <translation>1 个文件</translation>
    </message>
    <message>
        <source>{0} files</source>
        <translation>{0} 个文件</translation>
    </message>
    <message>
        <source>1 passage</source>
        <translation>1 个片段</translation>
    </message>
    <message>
        <source>{0} passages</source>
        <translation>{0} 个片段</translation>
    </message>
    <message>
        <source>Watched</source>
        <translation>监视中</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>已略过</translation>
    </message>
    <message>
        <source>{0} unreadable</source>
        <translation>{0} 个无法读取</translation>
    </message>
    <message>
        <source>Everything is up to date.</source>
        <translation>所有内容都是最新的。</translation>
    </message>
    <message>
        <source>Imported 1 file.</source>
        <translation>已导入 1 个文件。</translation>
    </message>
    <message>
        <source>Imported {0} files.</source>
        <translation>已导入 {0} 个文件。</translation>
    </message>
    <message>
        <source>1 file could not be read.</source>
        <translation>有 1 个文件无法读取。</translation>
    </message>
    <message>
        <source>{0} files could not be read.</source>
        <translation>有 {0} 个文件无法读取。</translation>
    </message>
    <message>
        <source>1 file was read only in part.</source>
        <translation>1 个文件只读取了一部分。</translation>
    </message>
    <message>
        <source>{0} files were read only in part.</source>
        <translation>{0} 个文件只读取了一部分。</translation>
    </message>
    <message>
        <source>1 file was left out.</source>
        <translation>1 个文件被略过。</translation>
    </message>
    <message>
        <source>{0} files were left out.</source>
        <translation>{0} 个文件被略过。</translation>
    </message>
    <message>
        <source>Erasing its passages…</source>
        <translation>正在抹除其片段…</translation>
    </message>
    <message>
        <source>{0} was removed, and its passages erased.</source>
        <translation>已移除 {0}，并抹除了其片段。</translation>
    </message>
    <message>
        <source>Remove {0}?</source>
        <translation>移除 {0}？</translation>
    </message>
    <message>
        <source>Its passages are erased from memory. Your own files are not touched.</source>
        <translation>其片段将从记忆中抹除。你自己的文件不受影响。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>LiveRow</name>
    <message>
        <source>Loading the model</source>
        <translation>正在加载模型</translation>
    </message>
    <message>
        <source>The model is reading</source>
        <translation>模型正在阅读</translation>
    </message>
    <message>
        <source>The model is writing</source>
        <translation>模型正在写</translation>
    </message>
    <message>
        <source>Trying it on the copy</source>
        <translation>正在副本上尝试</translation>
    </message>
    <message>
        <source>Checking</source>
        <translation>正在检查</translation>
    </message>
    <message>
        <source>Reading a scan</source>
        <translation>正在识别扫描件</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Show what the model is writing</source>
        <translation>显示模型正在写的内容</translation>
    </message>
    <message>
        <source>Getting ready</source>
        <translation>正在准备</translation>
    </message>
    <message>
        <source>about {0} left</source>
        <translation>还需约 {0}</translation>
    </message>
    <message>
        <source>slower than expected, about {0} left</source>
        <translation>比预计的慢，还需约 {0}</translation>
    </message>
    <message>
        <source>then 1 more goal</source>
        <translation>之后还有 1 个目标</translation>
    </message>
    <message>
        <source>then {0} more goals</source>
        <translation>之后还有 {0} 个目标</translation>
    </message>
</context>
<context>
    <name>Losses</name>
    <message>
        <source>1 file was deleted</source>
        <translation>已删除 1 个文件</translation>
    </message>
    <message>
        <source>{0} files were deleted</source>
        <translation>已删除 {0} 个文件</translation>
    </message>
    <message>
        <source>1 file was overwritten</source>
        <translation>已覆盖 1 个文件</translation>
    </message>
    <message>
        <source>{0} files were overwritten</source>
        <translation>已覆盖 {0} 个文件</translation>
    </message>
    <message>
        <source>1 file will be deleted</source>
        <translation>将删除 1 个文件</translation>
    </message>
    <message>
        <source>{0} files will be deleted</source>
        <translation>将删除 {0} 个文件</translation>
    </message>
    <message>
        <source>1 file will be overwritten</source>
        <translation>将覆盖 1 个文件</translation>
    </message>
    <message>
        <source>{0} files will be overwritten</source>
        <translation>将覆盖 {0} 个文件</translation>
    </message>
    <message>
        <source>{0}, {1} overwritten</source>
        <translation>{0}，覆盖 {1} 个</translation>
    </message>
    <message>
        <source>The folder has no other copy. Undo brings the content back.</source>
        <translation>文件夹中没有其他副本。撤销可以找回内容。</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>Restore a backup</source>
        <translation>恢复备份</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Restore a backup…</source>
        <translation>恢复备份…</translation>
    </message>
    <message>
        <source>Stop this work and close?</source>
        <translation>要停止这些工作并关闭吗？</translation>
    </message>
    <message>
        <source>Stop and close</source>
        <translation>停止并关闭</translation>
    </message>
    <message>
        <source>The language will change when you next open Thrice.</source>
        <translation>语言将在下次打开 Thrice 时更改。</translation>
    </message>
    <message>
        <source>To change it now would stop the work that is under way.</source>
        <translation>现在切换会中断正在进行的工作。</translation>
    </message>
</context>
<context>
    <name>Memory</name>
    <message>
        <source>Fact</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>经验</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Past task</source>
        <translation>过往任务</translation>
    </message>
    <message>
        <source>Passage</source>
        <translation>片段</translation>
    </message>
    <message>
        <source>A word in your tables</source>
        <translation>你的表格中的一个词</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Suggested</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Held back</source>
        <translation>已搁置</translation>
    </message>
    <message>
        <source>Replaced</source>
        <translation>已被取代</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>已归档</translation>
    </message>
    <message>
        <source>from you</source>
        <translation>来自你</translation>
    </message>
    <message>
        <source>from a task</source>
        <translation>来自任务</translation>
    </message>
    <message>
        <source>from a file</source>
        <translation>来自文件</translation>
    </message>
    <message>
        <source>from the web</source>
        <translation>来自网页</translation>
    </message>
    <message>
        <source>not used yet</source>
        <translation>尚未使用</translation>
    </message>
    <message>
        <source>used once</source>
        <translation>用过 1 次</translation>
    </message>
    <message>
        <source>used {0} times</source>
        <translation>用过 {0} 次</translation>
    </message>
    <message>
        <source>{0}, helped {1}</source>
        <translation>{0}，{1} 次有帮助</translation>
    </message>
    <message>
        <source>{0}% match</source>
        <translation>匹配度 {0}%</translation>
    </message>
    <message>
        <source>Edited, not saved</source>
        <translation>已编辑，未保存</translation>
    </message>
    <message>
        <source>Nothing found</source>
        <translation>没有找到</translation>
    </message>
    <message>
        <source>Try other words, another kind or another tab.</source>
        <translation>试试其他词语、类型或标签页。</translation>
    </message>
    <message>
        <source>Nothing is suggested</source>
        <translation>暂无建议</translation>
    </message>
    <message>
        <source>What Thrice learns by itself waits here until a check or you approve it.</source>
        <translation>Thrice 自己学到的内容会留在这里，直到通过检查或经你批准。</translation>
    </message>
    <message>
        <source>Nothing is retired</source>
        <translation>没有停用的记忆</translation>
    </message>
    <message>
        <source>What is replaced, disabled or archived stays here, and can be restored.</source>
        <translation>被取代、停用或归档的记忆会留在这里，可随时恢复。</translation>
    </message>
    <message>
        <source>No memories yet</source>
        <translation>还没有记忆</translation>
    </message>
    <message>
        <source>Tell Thrice a fact or a rule once, and it will use it whenever it matters.</source>
        <translation>把事实或规则告诉 Thrice 一次，它就会在需要时用上。</translation>
    </message>
    <message>
        <source>d MMM yyyy</source>
        <translation>yyyy年M月d日</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>已添加</translation>
    </message>
    <message>
        <source>Said again</source>
        <translation>再次提到</translation>
    </message>
    <message>
        <source>Edited. It was:</source>
        <translation>已编辑。原为：</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>Unpinned</source>
        <translation>已取消固定</translation>
    </message>
    <message>
        <source>Put in use</source>
        <translation>已启用</translation>
    </message>
    <message>
        <source>Proved itself, and was put in use</source>
        <translation>经验证有效，已启用</translation>
    </message>
    <message>
        <source>Replaced by:</source>
        <translation>已被以下内容取代：</translation>
    </message>
    <message>
        <source>Took the place of:</source>
        <translation>取代了：</translation>
    </message>
    <message>
        <source>Changed where it applies</source>
        <translation>更改了适用范围</translation>
    </message>
</context>
<context>
    <name>MemoryPage</name>
    <message>
        <source>Show all memories</source>
        <translation>显示全部记忆</translation>
    </message>
    <message>
        <source>Memories</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Add a memory</source>
        <translation>添加记忆</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Why it was found: {0}</source>
        <translation>找到它的原因：{0}</translation>
    </message>
    <message>
        <source>That memory has been erased.</source>
        <translation>那条记忆已被抹除。</translation>
    </message>
</context>
<context>
    <name>MirrorFields</name>
    <message>
        <source>Mirror of Ollama&apos;s library</source>
        <translation>Ollama 模型库镜像</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Mirror of Hugging Face</source>
        <translation>Hugging Face 镜像</translation>
    </message>
    <message>
        <source>Models are downloaded from this address instead.</source>
        <translation>改从此地址下载模型。</translation>
    </message>
    <message>
        <source>For imported models, and for search by meaning.</source>
        <translation>用于导入模型和按语义搜索。</translation>
    </message>
    <message>
        <source>Save mirrors</source>
        <translation>保存镜像</translation>
    </message>
    <message>
        <source>The mirrors are saved.</source>
        <translation>镜像已保存。</translation>
    </message>
</context>
<context>
    <name>ModelStep</name>
    <message>
        <source>Choose a model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>A larger model is more capable, and slower. You can change it at any time.</source>
        <translation>模型越大，能力越强，速度也越慢。你可以随时更换。</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>A name in Ollama&apos;s library</source>
        <translation>Ollama 模型库中的名称</translation>
    </message>
    <message>
        <source>An offline bundle, a GGUF file, a folder, or a Hugging Face repository</source>
        <translation>离线包、GGUF 文件、文件夹或 Hugging Face 仓库</translation>
    </message>
    <message>
        <source>From a mirror</source>
        <translation>从镜像下载</translation>
    </message>
    <message>
        <source>Other models</source>
        <translation>其他模型</translation>
    </message>
    <message>
        <source>From a file or Hugging Face</source>
        <translation>从文件或 Hugging Face 导入</translation>
    </message>
    <message>
        <source>Thrice can fetch a small model, {0}, from Hugging Face instead.</source>
        <translation>Thrice 可以改从 Hugging Face 获取一个小模型：{0}。</translation>
    </message>
    <message>
        <source>Use the small model</source>
        <translation>使用小模型</translation>
    </message>
    <message>
        <source>Choose a mirror</source>
        <translation>选择镜像</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>That model cannot be downloaded from here</source>
        <translation>在这里无法下载该模型</translation>
    </message>
    <message>
        <source>Download by name</source>
        <translation>按名称下载</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>Choose a folder</source>
        <translation>选择文件夹</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Thrice uses {0} at {1}. Download and load models in that program.</source>
        <translation>Thrice 使用 {1} 上的 {0}。请在那个程序中下载和加载模型。</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新查找</translation>
    </message>
    <message>
        <source>Recommended</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>Installed</source>
        <translation>已安装</translation>
    </message>
    <message>
        <source>Too large</source>
        <translation>太大</translation>
    </message>
    <message>
        <source>Use {0}</source>
        <translation>使用 {0}</translation>
    </message>
    <message>
        <source>Download {0}</source>
        <translation>下载 {0}</translation>
    </message>
    <message>
        <source>Getting {0}</source>
        <translation>正在获取 {0}</translation>
    </message>
    <message>
        <source>Offline bundles and GGUF models ({0})</source>
        <translation>离线包和 GGUF 模型 ({0})</translation>
    </message>
    <message>
        <source>Choose a model file</source>
        <translation>选择模型文件</translation>
    </message>
    <message>
        <source>Choose a model&apos;s folder</source>
        <translation>选择模型文件夹</translation>
    </message>
</context>
<context>
    <name>ModelsTab</name>
    <message>
        <source>Download or import…</source>
        <translation>下载或导入…</translation>
    </message>
    <message>
        <source>Installed models</source>
        <translation>已安装的模型</translation>
    </message>
    <message>
        <source>Looking for models…</source>
        <translation>正在查找模型…</translation>
    </message>
    <message>
        <source>Mirrors</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>No model</source>
        <translation>没有模型</translation>
    </message>
    <message>
        <source>Ollama is not running</source>
        <translation>Ollama 未运行</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新查找</translation>
    </message>
    <message>
        <source>Not a language model</source>
        <translation>不是语言模型</translation>
    </message>
    <message>
        <source>Too large</source>
        <translation>太大</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>Use {0}</source>
        <translation>使用 {0}</translation>
    </message>
    <message>
        <source>Test drive</source>
        <translation>试运行</translation>
    </message>
    <message>
        <source>Test drive {0}</source>
        <translation>试运行 {0}</translation>
    </message>
    <message>
        <source>More for {0}</source>
        <translation>{0} 的更多操作</translation>
    </message>
    <message>
        <source>Save for an offline computer…</source>
        <translation>为离线电脑保存…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Test driving {0}</source>
        <translation>正在试运行 {0}</translation>
    </message>
    <message>
        <source>{0} writes {1} tokens a second.</source>
        <translation>{0} 每秒生成 {1} 个 token。</translation>
    </message>
    <message>
        <source>It follows a schema: it fills in forms as Thrice needs it to.</source>
        <translation>它能遵循给定格式，按 Thrice 的要求填写表单。</translation>
    </message>
    <message>
        <source>It follows a schema, but got an easy question wrong.</source>
        <translation>它能遵循给定格式，但答错了一道简单的题。</translation>
    </message>
    <message>
        <source>It does not follow a schema, so it will get forms wrong more often.</source>
        <translation>它不遵循 schema，因此更容易弄错格式。</translation>
    </message>
    <message>
        <source>It can work through several steps with tools.</source>
        <translation>它能用工具完成多个步骤。</translation>
    </message>
    <message>
        <source>It can call a tool, but loses its way over several steps.</source>
        <translation>它能调用工具，但步骤一多就会迷失。</translation>
    </message>
    <message>
        <source>It is deleted from Ollama, for other programs too. That frees up to {0}.</source>
        <translation>它将从 Ollama 中删除，其他程序也无法再使用。最多可腾出 {0}。</translation>
    </message>
    <message>
        <source>Remove {0}?</source>
        <translation>移除 {0}？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Save for an offline computer</source>
        <translation>为离线电脑保存</translation>
    </message>
    <message>
        <source>On the other computer, choose it in set-up under “From a file”.</source>
        <translation>在另一台电脑的设置向导中，通过“从文件或 Hugging Face 导入”选择它。</translation>
    </message>
    <message>
        <source>Saved {0}</source>
        <translation>已保存 {0}</translation>
    </message>
    <message>
        <source>Packing {0}</source>
        <translation>正在打包 {0}</translation>
    </message>
</context>
<context>
    <name>MoveGroup</name>
    <message>
        <source>the folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Renamed in {0}</source>
        <translation>在 {0} 中重命名</translation>
    </message>
    <message>
        <source>Into {0}</source>
        <translation>移入 {0}</translation>
    </message>
    <message>
        <source>Apply all: {0}</source>
        <translation>全部应用：{0}</translation>
    </message>
    <message>
        <source>Applied</source>
        <translation>已应用</translation>
    </message>
    <message>
        <source>1 file</source>
        <translation>1 个文件</translation>
    </message>
    <message>
        <source>{0} files</source>
        <translation>{0} 个文件</translation>
    </message>
    <message>
        <source>Show the files</source>
        <translation>显示文件</translation>
    </message>
    <message>
        <source>Show more files</source>
        <translation>显示更多文件</translation>
    </message>
</context>
<context>
    <name>MoveRow</name>
    <message>
        <source>Move {0} to {1}</source>
        <translation>把 {0} 移到 {1}</translation>
    </message>
    <message>
        <source>Applied</source>
        <translation>已应用</translation>
    </message>
    <message>
        <source>the whole folder</source>
        <translation>整个文件夹</translation>
    </message>
    <message>
        <source>from {0}</source>
        <translation>来自 {0}</translation>
    </message>
    <message>
        <source>Overwrites a file</source>
        <translation>会覆盖文件</translation>
    </message>
</context>
<context>
    <name>Notifier</name>
    <message>
        <source>The job {0} could not start</source>
        <translation>例行任务 {0} 无法启动</translation>
    </message>
    <message>
        <source>A task has failed</source>
        <translation>有任务失败了</translation>
    </message>
    <message>
        <source>A task&apos;s changes were held back, and wait for you</source>
        <translation>一个任务的更改暂未应用，等你决定</translation>
    </message>
    <message>
        <source>A task&apos;s changes are ready for you</source>
        <translation>有任务的更改等你查看</translation>
    </message>
    <message>
        <source>A task is done</source>
        <translation>有任务已完成</translation>
    </message>
    <message>
        <source>A task is waiting for your answer</source>
        <translation>有任务在等你回答</translation>
    </message>
    <message>
        <source>Show the task</source>
        <translation>显示任务</translation>
    </message>
</context>
<context>
    <name>OllamaStep</name>
    <message>
        <source>Get Ollama running</source>
        <translation>让 Ollama 运行起来</translation>
    </message>
    <message>
        <source>Ollama is the free program that runs a language model on your computer. LM Studio, Jan, llama-server and vLLM work too.</source>
        <translation>Ollama 是在你的电脑上运行语言模型的免费程序。也可以用 LM Studio、Jan、llama-server 和 vLLM。</translation>
    </message>
    <message>
        <source>Looking for Ollama, and starting it if it is installed…</source>
        <translation>正在查找 Ollama，如已安装则启动它…</translation>
    </message>
    <message>
        <source>Ollama is not on this computer yet.</source>
        <translation>这台电脑上还没有 Ollama。</translation>
    </message>
    <message>
        <source>Install Ollama</source>
        <translation>安装 Ollama</translation>
    </message>
    <message>
        <source>Install it from {0}, then look again.</source>
        <translation>请从 {0} 安装，然后重新查找。</translation>
    </message>
    <message>
        <source>Open the download page</source>
        <translation>打开下载页面</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新查找</translation>
    </message>
    <message>
        <source>Use another server…</source>
        <translation>使用其他服务器…</translation>
    </message>
    <message>
        <source>Installing Ollama</source>
        <translation>正在安装 Ollama</translation>
    </message>
</context>
<context>
    <name>OutcomeTabs</name>
    <message>
        <source>Outcome</source>
        <translation>成果</translation>
    </message>
    <message>
        <source>Any changes appear here when the task ends.</source>
        <translation>任务结束后，更改会显示在这里。</translation>
    </message>
    <message>
        <source>No changes</source>
        <translation>没有更改</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>更改</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>This task offers no change to your files.</source>
        <translation>此任务没有要对你的文件做的更改。</translation>
    </message>
    <message>
        <source>Changes ({0})</source>
        <translation>更改（{0}）</translation>
    </message>
    <message>
        <source>The changes cannot be shown</source>
        <translation>无法显示更改</translation>
    </message>
</context>
<context>
    <name>Pages</name>
    <message>
        <source>Until then, text that you have not sent or saved is lost on closing.</source>
        <translation>在此之前，未发送或未保存的文字会在关闭窗口时丢失。</translation>
    </message>
    <message>
        <source>Thrice put something right as it opened</source>
        <translation>Thrice 在启动时修复了一个问题</translation>
    </message>
</context>
<context>
    <name>PassageDialog</name>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>正在打开…</translation>
    </message>
    <message>
        <source>Passage</source>
        <translation>片段</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>— Page {0} —</source>
        <translation>— 第 {0} 页 —</translation>
    </message>
    <message>
        <source>From memory</source>
        <translation>来自记忆</translation>
    </message>
    <message>
        <source>Erased</source>
        <translation>已抹除</translation>
    </message>
    <message>
        <source>This memory has been erased since.</source>
        <translation>这条记忆后来已被抹除。</translation>
    </message>
    <message>
        <source>This is the passage as it was imported.</source>
        <translation>这是导入时的片段。</translation>
    </message>
    <message>
        <source>The file has changed since.</source>
        <translation>此后文件已有变动。</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Show folder</source>
        <translation>显示文件夹</translation>
    </message>
    <message>
        <source>Open file</source>
        <translation>打开文件</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
</context>
<context>
    <name>Places</name>
    <message>
        <source>{0}, page {1}</source>
        <translation>{0}，第 {1} 页</translation>
    </message>
    <message>
        <source>{0}, paragraph {1}</source>
        <translation>{0}，第 {1} 段</translation>
    </message>
    <message>
        <source>{0}, line {1}</source>
        <translation>{0}，第 {1} 行</translation>
    </message>
    <message>
        <source>Everywhere</source>
        <translation>所有项目</translation>
    </message>
    <message>
        <source>This project</source>
        <translation>本项目</translation>
    </message>
    <message>
        <source>Project {0}</source>
        <translation>项目 {0}</translation>
    </message>
    <message>
        <source>Where it is used</source>
        <translation>使用范围</translation>
    </message>
</context>
<context>
    <name>PlanHeader</name>
    <message>
        <source>Copy as Markdown</source>
        <translation>复制为 Markdown</translation>
    </message>
    <message>
        <source>Save as Markdown…</source>
        <translation>存为 Markdown…</translation>
    </message>
    <message>
        <source>Delete this plan</source>
        <translation>删除此计划</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
</context>
<context>
    <name>PlanTree</name>
    <message>
        <source>Not applied yet</source>
        <translation>尚未应用</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>正在运行</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>The step&apos;s words</source>
        <translation>步骤内容</translation>
    </message>
    <message>
        <source>The plan&apos;s steps</source>
        <translation>计划的步骤</translation>
    </message>
</context>
<context>
    <name>PlanView</name>
    <message>
        <source>Break down further</source>
        <translation>进一步拆分</translation>
    </message>
    <message>
        <source>Run this step</source>
        <translation>运行此步骤</translation>
    </message>
    <message>
        <source>Run all</source>
        <translation>全部运行</translation>
    </message>
    <message>
        <source>Making the plan</source>
        <translation>正在制定计划</translation>
    </message>
    <message>
        <source>Write it myself</source>
        <translation>我自己来写</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>New plan for the rest…</source>
        <translation>重新规划剩余部分…</translation>
    </message>
    <message>
        <source>This step failed: {0}</source>
        <translation>此步骤失败：{0}</translation>
    </message>
    <message>
        <source>Changes from this plan wait for you</source>
        <translation>此计划有更改等你处理</translation>
    </message>
    <message>
        <source>Apply them, so that the next steps can build on them.</source>
        <translation>请先应用，后续步骤才能在此基础上继续。</translation>
    </message>
    <message>
        <source>Show the changes</source>
        <translation>显示更改</translation>
    </message>
    <message>
        <source>Breaking it down</source>
        <translation>正在拆分</translation>
    </message>
    <message>
        <source>Making a new plan</source>
        <translation>正在制定新计划</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Delete this plan?</source>
        <translation>删除此计划？</translation>
    </message>
    <message>
        <source>Its tasks and your files stay as they are.</source>
        <translation>它的任务和你的文件保持不变。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>Plans</name>
    <message>
        <source>No steps yet</source>
        <translation>还没有步骤</translation>
    </message>
    <message>
        <source>{0} of {1} done</source>
        <translation>已完成 {0} / {1}</translation>
    </message>
    <message>
        <source>A new plan for the rest</source>
        <translation>重新规划剩余部分</translation>
    </message>
    <message>
        <source>The steps that are done stay. All the others are replaced.</source>
        <translation>已完成的步骤会保留，其余全部替换。</translation>
    </message>
    <message>
        <source>Optional: what should be tried this time?</source>
        <translation>可选：这次应该怎么做？</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Plan again</source>
        <translation>重新规划</translation>
    </message>
</context>
<context>
    <name>PracticeCard</name>
    <message>
        <source>Practise now</source>
        <translation>立即练习</translation>
    </message>
    <message>
        <source>When a result is wrong, choose “The right answer is…” under it. Thrice then practises that task while you are away.</source>
        <translation>结果有误时，在它下方选择“正确答案是…”。Thrice 会在你离开时练习该任务。</translation>
    </message>
    <message>
        <source>Practice</source>
        <translation>练习</translation>
    </message>
    <message>
        <source>Still to practise: {0}</source>
        <translation>还需练习：{0}</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>忘记</translation>
    </message>
</context>
<context>
    <name>Preview</name>
    <message>
        <source>Opening…</source>
        <translation>正在打开…</translation>
    </message>
    <message>
        <source>Preview of its beginning</source>
        <translation>开头部分的预览</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>No preview</source>
        <translation>无法预览</translation>
    </message>
</context>
<context>
    <name>PrivacyTab</name>
    <message>
        <source>Network log</source>
        <translation>网络日志</translation>
    </message>
    <message>
        <source>No tool has used the network</source>
        <translation>还没有工具使用过网络</translation>
    </message>
    <message>
        <source>Clear the log</source>
        <translation>清空日志</translation>
    </message>
    <message>
        <source>On</source>
        <translation>开</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>Private addresses</source>
        <translation>内网地址</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>What leaves this computer</source>
        <translation>哪些内容会离开这台电脑</translation>
    </message>
    <message>
        <source>The model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>It is given your tasks, the files that they read, and memories.</source>
        <translation>它会收到你的任务、任务读取的文件和记忆。</translation>
    </message>
    <message>
        <source>The web</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>Thrice itself sends no statistics, and downloads only when you ask.</source>
        <translation>Thrice 本身不发送任何统计数据，也只在你要求时下载。</translation>
    </message>
    <message>
        <source>Web tools reach nothing on your own network except these. Use commas.</source>
        <translation>除这些地址外，网页工具无法访问你的内网。用逗号分隔。</translation>
    </message>
    <message>
        <source>On {0}</source>
        <translation>在 {0} 上</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>在这台电脑上</translation>
    </message>
    <message>
        <source>Clear the network log?</source>
        <translation>清空网络日志？</translation>
    </message>
    <message>
        <source>This cannot be undone.</source>
        <translation>此操作无法撤销。</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清空</translation>
    </message>
</context>
<context>
    <name>ProgressPage</name>
    <message>
        <source>3 months</source>
        <translation>3 个月</translation>
    </message>
    <message>
        <source>6 months</source>
        <translation>6 个月</translation>
    </message>
    <message>
        <source>A year</source>
        <translation>1 年</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>时间范围</translation>
    </message>
    <message>
        <source>As tasks end, you will see here how they went, week by week.</source>
        <translation>任务结束后，可在这里按周查看它们的情况。</translation>
    </message>
    <message>
        <source>No tasks in this period</source>
        <translation>这段时间没有任务</translation>
    </message>
    <message>
        <source>Run a trial…</source>
        <translation>进行对比试验…</translation>
    </message>
    <message>
        <source>Does it help?</source>
        <translation>有帮助吗？</translation>
    </message>
    <message>
        <source>A trial does past tasks again, with and without memory or critique.</source>
        <translation>对比试验会重做过往任务，比较有无记忆或评审时的效果。</translation>
    </message>
    <message>
        <source>What pays</source>
        <translation>哪些做法值得</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进展</translation>
    </message>
    <message>
        <source>With {0} it helped in {1} of {2} recent tries, for {3} tokens and {4}.</source>
        <translation>使用 {0} 时，最近 {2} 次中有 {1} 次有帮助，花费 {3} token、{4}。</translation>
    </message>
    <message>
        <source>It is now tried only now and then, until it helps again.</source>
        <translation>现在只偶尔尝试，直到它再次见效。</translation>
    </message>
    <message>
        <source>Practising</source>
        <translation>正在练习</translation>
    </message>
    <message>
        <source>Practice: {0}</source>
        <translation>练习：{0}</translation>
    </message>
    <message>
        <source>Reflecting</source>
        <translation>正在反思</translation>
    </message>
    <message>
        <source>Reflection: {0}</source>
        <translation>反思：{0}</translation>
    </message>
    <message>
        <source>Undoing</source>
        <translation>正在撤销</translation>
    </message>
    <message>
        <source>A trial needs tasks with a “Done when” check or a right answer.</source>
        <translation>对比试验需要带有“完成条件”检查或正确答案的任务。</translation>
    </message>
    <message>
        <source>There is no task to replay yet</source>
        <translation>还没有可重放的任务</translation>
    </message>
    <message>
        <source>Replaying tasks</source>
        <translation>正在重放任务</translation>
    </message>
</context>
<context>
    <name>ProgressRow</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>{0} / {1}</translation>
    </message>
</context>
<context>
    <name>ProjectRulesDialog</name>
    <message>
        <source>Checks and exclusions for {0}</source>
        <translation>{0} 的检查与排除项</translation>
    </message>
    <message>
        <source>Files that Thrice must not change</source>
        <translation>Thrice 不得更改的文件</translation>
    </message>
    <message>
        <source>One on each line, such as ledger.xlsx or old/*</source>
        <translation>每行一个，例如 ledger.xlsx 或 old/*</translation>
    </message>
    <message>
        <source>Each new task in this project begins with these.</source>
        <translation>此项目中的每个新任务都会带上这些设置。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Remove {0}</source>
        <translation>移除 {0}</translation>
    </message>
</context>
<context>
    <name>Projects</name>
    <message>
        <source>Open a folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Replace your unsent text?</source>
        <translation>替换你尚未发送的文字？</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
</context>
<context>
    <name>ProposalList</name>
    <message>
        <source>Waiting for your decision</source>
        <translation>等你决定</translation>
    </message>
    <message>
        <source>Check this in each attempt?</source>
        <translation>要在每次尝试中检查此项吗？</translation>
    </message>
    <message>
        <source>Keep this rule?</source>
        <translation>保留这条规则？</translation>
    </message>
    <message>
        <source>Replace several memories with this one?</source>
        <translation>用这一条取代多条记忆？</translation>
    </message>
    <message>
        <source>Stop using this memory?</source>
        <translation>停用这条记忆？</translation>
    </message>
    <message>
        <source>These contradict each other. Keep only the last?</source>
        <translation>这些记忆互相矛盾。只保留最后一条？</translation>
    </message>
    <message>
        <source>Keep this conclusion?</source>
        <translation>保留这条结论吗？</translation>
    </message>
    <message>
        <source>The suggested wording</source>
        <translation>建议的措辞</translation>
    </message>
    <message>
        <source>A task asks to disable this</source>
        <translation>一个任务请求停用这条记忆</translation>
    </message>
    <message>
        <source>Drawn from:</source>
        <translation>归纳自：</translation>
    </message>
    <message>
        <source>A task asks to remember this</source>
        <translation>有任务请求记住这条内容</translation>
    </message>
    <message>
        <source>A task asks to change the first of these into the second</source>
        <translation>有任务请求把第一条改为第二条</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>接受</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>拒绝</translation>
    </message>
</context>
<context>
    <name>ProseView</name>
    <message>
        <source>Open this address?</source>
        <translation>打开此地址？</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
</context>
<context>
    <name>QFileDialog</name>
    <message>
        <source>&amp;Look in:</source>
        <translation>位置(&amp;L)：</translation>
    </message>
    <message>
        <source>Files of &amp;type:</source>
        <translation>文件类型(&amp;T)：</translation>
    </message>
</context>
<context>
    <name>Questions</name>
    <message>
        <source>Undo the replacement</source>
        <translation>撤销取代</translation>
    </message>
    <message>
        <source>A later memory replaced this one</source>
        <translation>这条记忆已被较新的记忆取代</translation>
    </message>
    <message>
        <source>These may contradict each other</source>
        <translation>这两条可能互相矛盾</translation>
    </message>
    <message>
        <source>Newer, {0}</source>
        <translation>较新，{0}</translation>
    </message>
    <message>
        <source>Older, {0}</source>
        <translation>较旧，{0}</translation>
    </message>
    <message>
        <source>Keep newer</source>
        <translation>保留较新的</translation>
    </message>
    <message>
        <source>Keep older</source>
        <translation>保留较旧的</translation>
    </message>
    <message>
        <source>Keep both</source>
        <translation>两条都保留</translation>
    </message>
</context>
<context>
    <name>QueuePanel</name>
    <message>
        <source>The queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Continue the queue</source>
        <translation>继续队列</translation>
    </message>
    <message>
        <source>Each starts when the one before it has ended.</source>
        <translation>前一个任务结束后，下一个才会开始。</translation>
    </message>
    <message>
        <source>Pause the queue</source>
        <translation>暂停队列</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Start task {0} now</source>
        <translation>立即开始任务 {0}</translation>
    </message>
    <message>
        <source>Move task {0} up</source>
        <translation>上移任务 {0}</translation>
    </message>
    <message>
        <source>Edit task {0}</source>
        <translation>编辑任务 {0}</translation>
    </message>
    <message>
        <source>Remove task {0}</source>
        <translation>移除任务 {0}</translation>
    </message>
</context>
<context>
    <name>Rating</name>
    <message>
        <source>Right</source>
        <translation>正确</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>The right answer is…</source>
        <translation>正确答案是…</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>The right answer</source>
        <translation>正确答案</translation>
    </message>
    <message>
        <source>Keep it</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>You said that the right answer is: {0}</source>
        <translation>你说正确答案是：{0}</translation>
    </message>
</context>
<context>
    <name>RecallDialog</name>
    <message>
        <source>Recall settings</source>
        <translation>记忆检索设置</translation>
    </message>
    <message>
        <source>Relevance needed</source>
        <translation>最低相关度</translation>
    </message>
    <message>
        <source>Room in a prompt</source>
        <translation>提示词中的配额</translation>
    </message>
    <message>
        <source>Past tasks kept</source>
        <translation>保留的过往任务比例</translation>
    </message>
    <message>
        <source>Search by meaning</source>
        <translation>按语义搜索</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Standard model</source>
        <translation>标准模型</translation>
    </message>
    <message>
        <source>Off: keywords only</source>
        <translation>关：仅用关键词</translation>
    </message>
    <message>
        <source>A weaker match stays out of the prompt. Searches show each match.</source>
        <translation>匹配度更低的记忆不会放入提示词。搜索时仍会显示全部匹配。</translation>
    </message>
    <message>
        <source>The most tokens that memories may take.</source>
        <translation>记忆最多可占用的 token 数。</translation>
    </message>
    <message>
        <source>The most telling stay in use as they age. The rest are archived.</source>
        <translation>随着时间推移，最有参考价值的继续使用，其余归档。</translation>
    </message>
    <message>
        <source>A model from Ollama can use your GPU. A change indexes everything again.</source>
        <translation>Ollama 的模型可以使用 GPU。更换后会重建全部索引。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Searching by keywords. The standard model can be downloaded in Settings.</source>
        <translation>目前按关键词搜索。可在“设置”中下载标准模型。</translation>
    </message>
    <message>
        <source>Searching by keywords for now. {0}</source>
        <translation>暂时按关键词搜索。{0}</translation>
    </message>
    <message>
        <source>Searching by keywords and by meaning, with {0}.</source>
        <translation>目前按关键词和语义搜索，使用 {0}。</translation>
    </message>
</context>
<context>
    <name>RecentTasks</name>
    <message>
        <source>Queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Queued, paused</source>
        <translation>排队中，已暂停</translation>
    </message>
</context>
<context>
    <name>Reflection</name>
    <message>
        <source>You asked for it</source>
        <translation>由你发起</translation>
    </message>
    <message>
        <source>After a task went badly</source>
        <translation>任务表现不佳之后</translation>
    </message>
    <message>
        <source>After several tasks</source>
        <translation>完成数个任务之后</translation>
    </message>
    <message>
        <source>After some time</source>
        <translation>经过一段时间之后</translation>
    </message>
    <message>
        <source>Undone</source>
        <translation>已撤销</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Gave way to you</source>
        <translation>已为你让路</translation>
    </message>
    <message>
        <source>Out of time</source>
        <translation>时间用完</translation>
    </message>
    <message>
        <source>Out of tokens</source>
        <translation>Token 用完</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Waits for mains power</source>
        <translation>等待接通电源</translation>
    </message>
    <message>
        <source>I can now do {0} of the {1} that I got wrong.</source>
        <translation>之前做错的 {1} 个任务中，我现在能做对 {0} 个。</translation>
    </message>
    <message>
        <source>Tasks looked at: {0} · Changes: {1} · Proposals: {2}</source>
        <translation>回顾的任务：{0} · 更改：{1} · 提议：{2}</translation>
    </message>
    <message>
        <source>Suggested a lesson</source>
        <translation>提出了一条经验</translation>
    </message>
    <message>
        <source>Helped in a replay</source>
        <translation>重放时有帮助</translation>
    </message>
    <message>
        <source>Did not help in a replay</source>
        <translation>重放时没有帮助</translation>
    </message>
    <message>
        <source>Passed its retest</source>
        <translation>复测通过</translation>
    </message>
    <message>
        <source>Failed its retest</source>
        <translation>复测未通过</translation>
    </message>
    <message>
        <source>Merged</source>
        <translation>已合并</translation>
    </message>
    <message>
        <source>Retired as unused</source>
        <translation>因闲置而停用</translation>
    </message>
    <message>
        <source>Retired to make room</source>
        <translation>为腾出空间而停用</translation>
    </message>
    <message>
        <source>Contradicted</source>
        <translation>存在矛盾</translation>
    </message>
    <message>
        <source>Trying again after a failed check</source>
        <translation>检查未通过后重试</translation>
    </message>
    <message>
        <source>Solving a task a second time</source>
        <translation>把任务再解一遍</translation>
    </message>
    <message>
        <source>The model&apos;s own review</source>
        <translation>模型自行审阅</translation>
    </message>
    <message>
        <source>Drawing lessons</source>
        <translation>总结经验</translation>
    </message>
    <message>
        <source>Replaying a task in another way</source>
        <translation>换一种方式重放任务</translation>
    </message>
    <message>
        <source>Merging similar memories</source>
        <translation>合并相似的记忆</translation>
    </message>
    <message>
        <source>Drawing conclusions</source>
        <translation>推导结论</translation>
    </message>
    <message>
        <source>Looking for contradictions</source>
        <translation>查找矛盾</translation>
    </message>
    <message>
        <source>Pays</source>
        <translation>值得</translation>
    </message>
    <message>
        <source>Done less</source>
        <translation>已减少</translation>
    </message>
    <message>
        <source>Too few to tell</source>
        <translation>样本太少，无法判断</translation>
    </message>
</context>
<context>
    <name>ReflectionLog</name>
    <message>
        <source>Reflect now</source>
        <translation>立即反思</translation>
    </message>
    <message>
        <source>Between your tasks, Thrice looks back at them for lessons. It has not yet.</source>
        <translation>Thrice 会在任务间隙回顾并总结经验。目前还没有反思过。</translation>
    </message>
    <message>
        <source>Reflection</source>
        <translation>反思</translation>
    </message>
    <message>
        <source>Show earlier ones</source>
        <translation>显示更早的记录</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>(erased)</source>
        <translation>（已抹除）</translation>
    </message>
</context>
<context>
    <name>ReplyBox</name>
    <message>
        <source>Your reply</source>
        <translation>你的回复</translation>
    </message>
    <message>
        <source>Attach files</source>
        <translation>附加文件</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
</context>
<context>
    <name>ResultTab</name>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>Based on</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>No result yet</source>
        <translation>还没有结果</translation>
    </message>
    <message>
        <source>Use this attempt</source>
        <translation>采用这次尝试</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>The result before</source>
        <translation>之前的结果</translation>
    </message>
    <message>
        <source>Being written</source>
        <translation>正在写</translation>
    </message>
    <message>
        <source>Best so far: attempt {0}</source>
        <translation>目前最佳：尝试 {0}</translation>
    </message>
    <message>
        <source>Its changes</source>
        <translation>它的更改</translation>
    </message>
    <message>
        <source>No result</source>
        <translation>没有结果</translation>
    </message>
    <message>
        <source>Copy it all</source>
        <translation>全部复制</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
</context>
<context>
    <name>ReviewOptions</name>
    <message>
        <source>Correctness</source>
        <translation>正确性</translation>
    </message>
    <message>
        <source>Edge cases</source>
        <translation>边界情况</translation>
    </message>
    <message>
        <source>Security</source>
        <translation>安全性</translation>
    </message>
    <message>
        <source>Clarity</source>
        <translation>清晰度</translation>
    </message>
    <message>
        <source>Paste a diff here, in place of files.</source>
        <translation>可在此粘贴差异（diff）来代替文件。</translation>
    </message>
    <message>
        <source>A diff to review</source>
        <translation>要审阅的差异</translation>
    </message>
    <message>
        <source>Angles</source>
        <translation>角度</translation>
    </message>
    <message>
        <source>With no angle, Thrice picks those that suit. With no file or diff, it reads the folder.</source>
        <translation>不选角度时，由 Thrice 挑选合适的。没有文件或差异时，它会读取整个文件夹。</translation>
    </message>
</context>
<context>
    <name>RunJobDialog</name>
    <message>
        <source>Left out, as the job reads no more files: {0}</source>
        <translation>此例行任务不读取更多文件，已略过：{0}</translation>
    </message>
    <message>
        <source>Done when, with the new names: {0}</source>
        <translation>完成条件（换用新文件名）：{0}</translation>
    </message>
    <message>
        <source>Run the job</source>
        <translation>运行例行任务</translation>
    </message>
    <message>
        <source>Read in place of {0}</source>
        <translation>代替 {0} 读取</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Write in place of {0}</source>
        <translation>代替 {0} 写入</translation>
    </message>
    <message>
        <source>Leave it empty, and Thrice names it</source>
        <translation>留空则由 Thrice 命名</translation>
    </message>
</context>
<context>
    <name>RunningTasks</name>
    <message>
        <source>1 task is waiting.</source>
        <translation>有 1 个任务在等待。</translation>
    </message>
    <message>
        <source>{0} tasks are waiting.</source>
        <translation>有 {0} 个任务在等待。</translation>
    </message>
    <message>
        <source>Continue the queue</source>
        <translation>继续队列</translation>
    </message>
    <message>
        <source>The queue is paused</source>
        <translation>队列已暂停</translation>
    </message>
</context>
<context>
    <name>SaveJobDialog</name>
    <message>
        <source>Save as job</source>
        <translation>存为例行任务</translation>
    </message>
    <message>
        <source>The job&apos;s name</source>
        <translation>例行任务的名称</translation>
    </message>
    <message>
        <source>A job keeps this goal, its script and its checks. It runs on the next file at once, and needs the model only if a check fails.</source>
        <translation>例行任务会保存此目标及其脚本和检查，可直接处理下一个文件，只在检查未通过时才需要模型。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>替换</translation>
    </message>
</context>
<context>
    <name>SavedJobs</name>
    <message>
        <source>Saved jobs</source>
        <translation>例行任务</translation>
    </message>
    <message>
        <source>Import a job</source>
        <translation>导入例行任务</translation>
    </message>
    <message>
        <source>Jobs (*.json)</source>
        <translation>例行任务 (*.json)</translation>
    </message>
    <message>
        <source>Drop to run this job on it</source>
        <translation>松开即可用它运行此例行任务</translation>
    </message>
    <message>
        <source>Run on a file…</source>
        <translation>处理文件…</translation>
    </message>
    <message>
        <source>Run {0} on a file</source>
        <translation>用 {0} 处理文件</translation>
    </message>
    <message>
        <source>More for {0}</source>
        <translation>{0} 的更多操作</translation>
    </message>
    <message>
        <source>Run by itself…</source>
        <translation>自动运行…</translation>
    </message>
    <message>
        <source>Show its script</source>
        <translation>显示脚本</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>脚本</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Delete the job {0}?</source>
        <translation>删除例行任务 {0}？</translation>
    </message>
    <message>
        <source>Its past tasks and your files stay as they are.</source>
        <translation>它的过往任务和你的文件保持不变。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>SavedPlans</name>
    <message>
        <source>Plans</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Plan: {0}</source>
        <translation>计划：{0}</translation>
    </message>
</context>
<context>
    <name>Saving</name>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>{0} cannot be written: {1}.</source>
        <translation>无法写入 {0}：{1}。</translation>
    </message>
    <message>
        <source>Choose a folder that you may write to and that has room.</source>
        <translation>请选择有写入权限且空间足够的文件夹。</translation>
    </message>
</context>
<context>
    <name>ScheduleDialog</name>
    <message>
        <source>Cannot start: {0}</source>
        <translation>无法启动：{0}</translation>
    </message>
    <message>
        <source>Runs when {0} arrives in {1}</source>
        <translation>当 {1} 中出现 {0} 时运行</translation>
    </message>
    <message>
        <source>Next run: {0}</source>
        <translation>下次运行：{0}</translation>
    </message>
    <message>
        <source>Run by itself</source>
        <translation>自动运行</translation>
    </message>
    <message>
        <source>Only when I run it</source>
        <translation>仅在我运行时</translation>
    </message>
    <message>
        <source>When a file arrives in a folder</source>
        <translation>当文件夹中有新文件时</translation>
    </message>
    <message>
        <source>Every hour</source>
        <translation>每小时</translation>
    </message>
    <message>
        <source>Every day</source>
        <translation>每天</translation>
    </message>
    <message>
        <source>Monday to Friday</source>
        <translation>周一至周五</translation>
    </message>
    <message>
        <source>Every week</source>
        <translation>每周</translation>
    </message>
    <message>
        <source>Every month</source>
        <translation>每月</translation>
    </message>
    <message>
        <source>When</source>
        <translation>何时</translation>
    </message>
    <message>
        <source>Day</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Day {0}</source>
        <translation>{0} 日</translation>
    </message>
    <message>
        <source>Last day</source>
        <translation>最后一天</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Folder to watch</source>
        <translation>要监视的文件夹</translation>
    </message>
    <message>
        <source>File names, where * is any text</source>
        <translation>文件名，* 代表任意文字</translation>
    </message>
    <message>
        <source>It runs while Thrice is open, and makes up a missed run once. Its changes wait for your approval.</source>
        <translation>它在 Thrice 打开时运行，错过的会补做一次。它的更改会等你批准。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
</context>
<context>
    <name>ScriptDialog</name>
    <message>
        <source>Edit the script and run it</source>
        <translation>编辑并运行脚本</translation>
    </message>
    <message>
        <source>Python script</source>
        <translation>Python 脚本</translation>
    </message>
    <message>
        <source>It runs on a copy of your folder, without the model. Your checks apply.</source>
        <translation>它在你的文件夹的副本上运行，不使用模型。你的检查仍然有效。</translation>
    </message>
    <message>
        <source>Run it</source>
        <translation>运行</translation>
    </message>
</context>
<context>
    <name>ServerDialog</name>
    <message>
        <source>Add an MCP server</source>
        <translation>添加 MCP 服务器</translation>
    </message>
    <message>
        <source>The server&apos;s configuration</source>
        <translation>服务器配置</translation>
    </message>
    <message>
        <source>A server is a program with all your rights. Add only one that you trust.</source>
        <translation>服务器是拥有你全部权限的程序。请只添加你信任的服务器。</translation>
    </message>
    <message>
        <source>Paste the configuration from its instructions.</source>
        <translation>请粘贴其说明中给出的配置。</translation>
    </message>
</context>
<context>
    <name>SettingsPage</name>
    <message>
        <source>General</source>
        <translation>通用</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Learning</source>
        <translation>学习</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Privacy</source>
        <translation>隐私</translation>
    </message>
    <message>
        <source>Your data</source>
        <translation>你的数据</translation>
    </message>
    <message>
        <source>Kinds of settings</source>
        <translation>设置分类</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
</context>
<context>
    <name>Settling</name>
    <message>
        <source>Run again</source>
        <translation>再次运行</translation>
    </message>
    <message>
        <source>Apply anyway</source>
        <translation>仍然应用</translation>
    </message>
    <message>
        <source>Nothing was touched.</source>
        <translation>没有改动任何内容。</translation>
    </message>
    <message>
        <source>Nothing was touched. Run again to use the files as they are.</source>
        <translation>没有改动任何文件。重新运行即可使用现在的文件。</translation>
    </message>
</context>
<context>
    <name>SetupPage</name>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Close set-up</source>
        <translation>关闭设置向导</translation>
    </message>
    <message>
        <source>Set up Thrice</source>
        <translation>设置 Thrice</translation>
    </message>
</context>
<context>
    <name>Sidebar</name>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Switch project</source>
        <translation>切换项目</translation>
    </message>
    <message>
        <source>Work</source>
        <translation>工作</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>资料库</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进展</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>New task</source>
        <translation>新建任务</translation>
    </message>
    <message>
        <source>Help and About</source>
        <translation>帮助与关于</translation>
    </message>
    <message>
        <source>Search past tasks</source>
        <translation>搜索过往任务</translation>
    </message>
    <message>
        <source>Find a task</source>
        <translation>查找任务</translation>
    </message>
    <message>
        <source>Recent tasks</source>
        <translation>最近的任务</translation>
    </message>
    <message>
        <source>No folder</source>
        <translation>无文件夹</translation>
    </message>
    <message>
        <source>No task has these words.</source>
        <translation>没有包含这些词的任务。</translation>
    </message>
    <message>
        <source>Your tasks will appear here.</source>
        <translation>你的任务会显示在这里。</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Checks and exclusions…</source>
        <translation>检查与排除项…</translation>
    </message>
</context>
<context>
    <name>SourcesTab</name>
    <message>
        <source>Left out</source>
        <translation>已略过</translation>
    </message>
    <message>
        <source>Read {0} of {1} files</source>
        <translation>读取了 {0} 个文件，共 {1} 个</translation>
    </message>
    <message>
        <source>Read 1 file</source>
        <translation>读取了 1 个文件</translation>
    </message>
    <message>
        <source>No file was read</source>
        <translation>没有读取文件</translation>
    </message>
    <message>
        <source>Memories used</source>
        <translation>用到的记忆</translation>
    </message>
    <message>
        <source>No memory was used</source>
        <translation>没有用到记忆</translation>
    </message>
    <message>
        <source>Other files not read: {0}</source>
        <translation>另有 {0} 个文件未读取</translation>
    </message>
</context>
<context>
    <name>StartView</name>
    <message>
        <source>Open a folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Import a job…</source>
        <translation>导入例行任务…</translation>
    </message>
    <message>
        <source>Or try an example</source>
        <translation>或者试试示例</translation>
    </message>
    <message>
        <source>What shall we work on?</source>
        <translation>今天做点什么？</translation>
    </message>
    <message>
        <source>Drop files to attach them, or a folder to work in it</source>
        <translation>拖入文件即可附加，拖入文件夹即可在其中工作</translation>
    </message>
    <message>
        <source>In {0}. Thrice works on a copy until you apply its changes.</source>
        <translation>位于 {0}。在你应用更改之前，Thrice 只在副本上工作。</translation>
    </message>
    <message>
        <source>No folder is open. You can ask, or open one to work on its files.</source>
        <translation>尚未打开文件夹。你可以直接提问，或打开文件夹来处理其中的文件。</translation>
    </message>
    <message>
        <source>In {0}. Thrice applies changes itself, but asks about doubts and deletions.</source>
        <translation>在 {0} 中。Thrice 会自行应用更改，但有疑点或要删除时会先问你。</translation>
    </message>
    <message>
        <source>Drop a folder to work in it</source>
        <translation>拖入文件夹以在其中工作</translation>
    </message>
    <message>
        <source>Work in {0}</source>
        <translation>在 {0} 中工作</translation>
    </message>
    <message>
        <source>Choose another folder…</source>
        <translation>选择其他文件夹…</translation>
    </message>
    <message>
        <source>To make or change a file, Thrice needs a folder</source>
        <translation>Thrice 需要一个文件夹才能新建或更改文件</translation>
    </message>
</context>
<context>
    <name>Starter</name>
    <message>
        <source>Getting ready…</source>
        <translation>正在准备…</translation>
    </message>
    <message>
        <source>Use it anyway</source>
        <translation>仍然使用</translation>
    </message>
</context>
<context>
    <name>Starters</name>
    <message>
        <source>Sort these files into subfolders by type</source>
        <translation>把这些文件按类型整理到子文件夹</translation>
    </message>
    <message>
        <source>Which files here are the largest?</source>
        <translation>这里哪些文件最大？</translation>
    </message>
    <message>
        <source>Which files here are duplicates?</source>
        <translation>这里哪些文件是重复的？</translation>
    </message>
    <message>
        <source>List the files here with their dates in files.xlsx</source>
        <translation>把这里的文件及其日期列到 files.xlsx</translation>
    </message>
    <message>
        <source>How many rows does {0} have?</source>
        <translation>{0} 有多少行？</translation>
    </message>
    <message>
        <source>What is the total {1} for each {2} in {0}?</source>
        <translation>{0} 中每个 {2} 的 {1} 合计是多少？</translation>
    </message>
    <message>
        <source>Draw a bar chart of {1} by {2} from {0} as chart.png</source>
        <translation>根据 {0} 画出各 {2} 的 {1} 条形图，保存为 chart.png</translation>
    </message>
    <message>
        <source>Which five rows of {0} have the highest {1}?</source>
        <translation>{0} 中 {1} 最高的是哪五行？</translation>
    </message>
    <message>
        <source>Write a one-page summary of {0} as summary.docx</source>
        <translation>为 {0} 写一页摘要，保存为 summary.docx</translation>
    </message>
    <message>
        <source>What are the main points of {0}?</source>
        <translation>{0} 的要点是什么？</translation>
    </message>
    <message>
        <source>Sort the pictures into subfolders by month</source>
        <translation>把图片按月份整理到子文件夹</translation>
    </message>
    <message>
        <source>What does the text in {0} say?</source>
        <translation>{0} 里的文字写了什么？</translation>
    </message>
</context>
<context>
    <name>StatusBar</name>
    <message>
        <source>Where the model runs</source>
        <translation>模型的运行位置</translation>
    </message>
    <message>
        <source>Looking for the model…</source>
        <translation>正在查找模型…</translation>
    </message>
    <message>
        <source>No model</source>
        <translation>没有模型</translation>
    </message>
    <message>
        <source>Ollama is not running</source>
        <translation>Ollama 未运行</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>在这台电脑上</translation>
    </message>
    <message>
        <source>Your text leaves this computer, for {0}</source>
        <translation>你的文本会离开这台电脑，发往 {0}</translation>
    </message>
    <message>
        <source>{0} tokens a second</source>
        <translation>每秒 {0} token</translation>
    </message>
    <message>
        <source>Loading</source>
        <translation>正在加载</translation>
    </message>
    <message>
        <source>Loads when needed</source>
        <translation>需要时加载</translation>
    </message>
    <message>
        <source>Split, {0} on the GPU</source>
        <translation>混合，{0} 在 GPU 上</translation>
    </message>
    <message>
        <source>Context of {0} tokens</source>
        <translation>上下文 {0} token</translation>
    </message>
    <message>
        <source>Settings ask for {0} tokens, but the server has loaded the model with fewer.</source>
        <translation>设置要求 {0} 个 token，但服务器加载模型时用得更少。</translation>
    </message>
</context>
<context>
    <name>Steering</name>
    <message>
        <source>Keep both</source>
        <translation>两条都保留</translation>
    </message>
    <message>
        <source>Check this in each attempt from now on? {0}</source>
        <translation>今后要在每次尝试中检查此项吗？{0}</translation>
    </message>
    <message>
        <source>It may contradict this older rule: {0}</source>
        <translation>它可能与这条较早的规则矛盾：{0}</translation>
    </message>
    <message>
        <source>Keep newer</source>
        <translation>保留较新的</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>接受</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Remembered everywhere: {0}</source>
        <translation>已为所有项目记住：{0}</translation>
    </message>
    <message>
        <source>Remembered for this project: {0}</source>
        <translation>已为本项目记住：{0}</translation>
    </message>
    <message>
        <source>Show it in Memory</source>
        <translation>在“记忆”中显示</translation>
    </message>
</context>
<context>
    <name>Step</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
</context>
<context>
    <name>StepEditor</name>
    <message>
        <source>New step</source>
        <translation>新步骤</translation>
    </message>
    <message>
        <source>Add a step, and press Enter</source>
        <translation>添加步骤，然后按 Enter</translation>
    </message>
    <message>
        <source>Open its task</source>
        <translation>打开其任务</translation>
    </message>
    <message>
        <source>Reword the step</source>
        <translation>改写步骤</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Move out</source>
        <translation>减少缩进</translation>
    </message>
    <message>
        <source>Move in</source>
        <translation>增加缩进</translation>
    </message>
    <message>
        <source>Remove the step</source>
        <translation>移除步骤</translation>
    </message>
    <message>
        <source>Remove this step and those under it?</source>
        <translation>移除此步骤及其子步骤？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>StreamView</name>
    <message>
        <source>What the model is writing</source>
        <translation>模型正在生成的内容</translation>
    </message>
    <message>
        <source>The model&apos;s words appear here as it writes.</source>
        <translation>模型生成的文字会实时显示在这里。</translation>
    </message>
</context>
<context>
    <name>SuggestionCard</name>
    <message>
        <source>{0}, line {1}</source>
        <translation>{0}，第 {1} 行</translation>
    </message>
    <message>
        <source>Suggestion</source>
        <translation>建议</translation>
    </message>
</context>
<context>
    <name>Sum</name>
    <message>
        <source>1 folder moved</source>
        <translation>移动 1 个文件夹</translation>
    </message>
    <message>
        <source>{0} folders moved</source>
        <translation>移动 {0} 个文件夹</translation>
    </message>
    <message>
        <source>1 file moved</source>
        <translation>移动 1 个文件</translation>
    </message>
    <message>
        <source>{0} files moved</source>
        <translation>移动 {0} 个文件</translation>
    </message>
    <message>
        <source>1 new</source>
        <translation>新建 1 个</translation>
    </message>
    <message>
        <source>{0} new</source>
        <translation>新建 {0} 个</translation>
    </message>
    <message>
        <source>1 changed</source>
        <translation>修改 1 个</translation>
    </message>
    <message>
        <source>{0} changed</source>
        <translation>修改 {0} 个</translation>
    </message>
    <message>
        <source>1 deleted</source>
        <translation>删除 1 个</translation>
    </message>
    <message>
        <source>{0} deleted</source>
        <translation>删除 {0} 个</translation>
    </message>
    <message>
        <source>1 overwritten</source>
        <translation>覆盖 1 个</translation>
    </message>
    <message>
        <source>{0} overwritten</source>
        <translation>覆盖 {0} 个</translation>
    </message>
    <message>
        <source>1 left where it is</source>
        <translation>1 个留在原处</translation>
    </message>
    <message>
        <source>{0} left where they are</source>
        <translation>{0} 个留在原处</translation>
    </message>
</context>
<context>
    <name>Switch</name>
    <message>
        <source>On</source>
        <translation>开</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
</context>
<context>
    <name>TaskHeader</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Back to the plan</source>
        <translation>返回计划</translation>
    </message>
    <message>
        <source>Copy or export</source>
        <translation>复制或导出</translation>
    </message>
    <message>
        <source>Edit as a new task</source>
        <translation>编辑为新任务</translation>
    </message>
    <message>
        <source>Delete this task</source>
        <translation>删除此任务</translation>
    </message>
    <message>
        <source>{0} (and 1 more goal)</source>
        <translation>{0}（另有 1 个目标）</translation>
    </message>
    <message>
        <source>{0} (and {1} more goals)</source>
        <translation>{0}（另有 {1} 个目标）</translation>
    </message>
    <message>
        <source>Changed 1 file of yours</source>
        <translation>已更改你的 1 个文件</translation>
    </message>
    <message>
        <source>Changed {0} files of yours</source>
        <translation>已更改你的 {0} 个文件</translation>
    </message>
    <message>
        <source>Your files are unchanged</source>
        <translation>你的文件没有变动</translation>
    </message>
</context>
<context>
    <name>TaskView</name>
    <message>
        <source>This turn changed no file of yours</source>
        <translation>这次没有改动你的文件</translation>
    </message>
    <message>
        <source>Reply…</source>
        <translation>回复…</translation>
    </message>
    <message>
        <source>Drop files to attach them to your reply</source>
        <translation>拖入文件，附加到你的回复</translation>
    </message>
    <message>
        <source>It was started elsewhere. Reply once it ends.</source>
        <translation>它是在别处启动的。请等它结束后再回复。</translation>
    </message>
    <message>
        <source>Add something that Thrice should know…</source>
        <translation>补充 Thrice 应该知道的内容…</translation>
    </message>
    <message>
        <source>Your answer…</source>
        <translation>你的回答…</translation>
    </message>
    <message>
        <source>Or say what to do instead…</source>
        <translation>或者说明该怎么做…</translation>
    </message>
    <message>
        <source>Drop to start a new task with this</source>
        <translation>松开即可用它开始新任务</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>正在停止…</translation>
    </message>
    <message>
        <source>Erased, along with a memory that it held.</source>
        <translation>已随其中包含的记忆一并抹除。</translation>
    </message>
</context>
<context>
    <name>Temperature</name>
    <message>
        <source>Temperature</source>
        <translation>温度</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
</context>
<context>
    <name>Thinking</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
</context>
<context>
    <name>Thread</name>
    <message>
        <source>{0} and {1} more</source>
        <translation>{0} 及另外 {1} 个</translation>
    </message>
    <message>
        <source>Use attempt {0}</source>
        <translation>采用尝试 {0}</translation>
    </message>
    <message>
        <source>Run the script as I edited it</source>
        <translation>运行我编辑后的脚本</translation>
    </message>
    <message>
        <source>Keep trying</source>
        <translation>继续尝试</translation>
    </message>
    <message>
        <source>Find the answer</source>
        <translation>查找答案</translation>
    </message>
    <message>
        <source>Work out a figure</source>
        <translation>算出一个数</translation>
    </message>
    <message>
        <source>Reply in words</source>
        <translation>用文字回复</translation>
    </message>
    <message>
        <source>Make or rearrange files</source>
        <translation>生成或整理文件</translation>
    </message>
    <message>
        <source>Change a text</source>
        <translation>修改文本</translation>
    </message>
    <message>
        <source>Write a new text</source>
        <translation>撰写新文本</translation>
    </message>
    <message>
        <source>{0}, using {1}</source>
        <translation>{0}，使用 {1}</translation>
    </message>
    <message>
        <source>{0}. Save it as {1}</source>
        <translation>{0}。保存为 {1}</translation>
    </message>
    <message>
        <source>Attempt {0} is under way.</source>
        <translation>尝试 {0} 正在进行。</translation>
    </message>
    <message>
        <source>Attempt {0} takes another way.</source>
        <translation>尝试 {0} 换了一种方法。</translation>
    </message>
    <message>
        <source>Attempt {0} tries to do better.</source>
        <translation>尝试 {0} 力求做得更好。</translation>
    </message>
    <message>
        <source>Attempt {0} works it out again.</source>
        <translation>尝试 {0} 再算一遍。</translation>
    </message>
    <message>
        <source>Trying again for a second solution.</source>
        <translation>再试一次，寻找第二种解法。</translation>
    </message>
    <message>
        <source>Solving it again, to see which holds.</source>
        <translation>再解一次，看哪个成立。</translation>
    </message>
    <message>
        <source>Solving it once more, to be sure.</source>
        <translation>为保险起见，再解一次。</translation>
    </message>
    <message>
        <source>Nothing confirms it yet, so Thrice solves it again.</source>
        <translation>还没有证实，所以 Thrice 再解一次。</translation>
    </message>
    <message>
        <source>Trying again with that in mind.</source>
        <translation>据此再试一次。</translation>
    </message>
    <message>
        <source>Trying another way.</source>
        <translation>换一种方法试试。</translation>
    </message>
    <message>
        <source>Trying for a better result.</source>
        <translation>争取更好的结果。</translation>
    </message>
    <message>
        <source>Attempt {0} broke off with an error.</source>
        <translation>尝试 {0} 因出错而中断。</translation>
    </message>
    <message>
        <source>You refused attempt {0}.</source>
        <translation>你拒绝了尝试 {0}。</translation>
    </message>
    <message>
        <source>Attempt {0} fell short. {1}</source>
        <translation>尝试 {0} 没有做到。{1}</translation>
    </message>
    <message>
        <source>Attempt {0} did not pass your check “{1}”.</source>
        <translation>尝试 {0} 未通过你的检查“{1}”。</translation>
    </message>
    <message>
        <source>Attempt {0} leaves a doubt. {1}</source>
        <translation>尝试 {0} 留有疑点。{1}</translation>
    </message>
    <message>
        <source>Attempt {0} passed your checks.</source>
        <translation>尝试 {0} 通过了你的检查。</translation>
    </message>
    <message>
        <source>Attempt {0} got the same result as an earlier one.</source>
        <translation>尝试 {0} 的结果与之前某次相同。</translation>
    </message>
    <message>
        <source>Attempt {0} got a different result.</source>
        <translation>尝试 {0} 得到了不同的结果。</translation>
    </message>
    <message>
        <source>Attempt {0} has a result.</source>
        <translation>尝试 {0} 有了结果。</translation>
    </message>
    <message>
        <source>It says “{0}”.</source>
        <translation>其中写道“{0}”。</translation>
    </message>
    <message>
        <source>Read {0} of {1} parts of {2}.</source>
        <translation>读取了 {2} 的 {1} 个部分中的 {0} 个。</translation>
    </message>
    <message>
        <source>Read {0} of {1} files.</source>
        <translation>读取了 {1} 个文件中的 {0} 个。</translation>
    </message>
    <message>
        <source>Not read: {0}.</source>
        <translation>未读取：{0}。</translation>
    </message>
    <message>
        <source>Saw {0} of {1} files.</source>
        <translation>看到了 {1} 个文件中的 {0} 个。</translation>
    </message>
    <message>
        <source>Hidden: {0}.</source>
        <translation>已隐藏：{0}。</translation>
    </message>
    <message>
        <source>Moved {0} of {1} files.</source>
        <translation>移动了 {1} 个文件中的 {0} 个。</translation>
    </message>
    <message>
        <source>These stayed: {0}.</source>
        <translation>留在原处：{0}。</translation>
    </message>
    <message>
        <source>Changed {0} of {1} files.</source>
        <translation>修改了 {1} 个文件中的 {0} 个。</translation>
    </message>
    <message>
        <source>Not changed: {0}.</source>
        <translation>未修改：{0}。</translation>
    </message>
    <message>
        <source>No check of yours confirms it.</source>
        <translation>没有你的检查证实它。</translation>
    </message>
    <message>
        <source>You chose this attempt.</source>
        <translation>你选择了这次尝试。</translation>
    </message>
    <message>
        <source>Thrice cannot tell whether this is right.</source>
        <translation>Thrice 无法判断这是否正确。</translation>
    </message>
    <message>
        <source>This is a guess, and may well be wrong.</source>
        <translation>这只是猜测，很可能不对。</translation>
    </message>
    <message>
        <source>Thrice is not sure of this.</source>
        <translation>Thrice 对此没有把握。</translation>
    </message>
    <message>
        <source>Probably right: more than one attempt came to it.</source>
        <translation>很可能正确：不止一次尝试得出了这个结果。</translation>
    </message>
    <message>
        <source>Nothing speaks against it, but look it over.</source>
        <translation>没有发现问题，但请过目一下。</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>脚本</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Prompt and reply</source>
        <translation>提示词与回复</translation>
    </message>
</context>
<context>
    <name>ToolRow</name>
    <message>
        <source>Called {0}</source>
        <translation>调用了 {0}</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>No result came</source>
        <translation>没有返回结果</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
</context>
<context>
    <name>ToolsTab</name>
    <message>
        <source>Looking for tools…</source>
        <translation>正在查找工具…</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>MCP 服务器</translation>
    </message>
    <message>
        <source>A server gives Thrice more tools. You approve each use of them.</source>
        <translation>服务器为 Thrice 提供更多工具。每次使用都需经你批准。</translation>
    </message>
    <message>
        <source>Add a server…</source>
        <translation>添加服务器…</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>密钥</translation>
    </message>
    <message>
        <source>Some tools need a key for their service. The model never sees one.</source>
        <translation>有些工具需要其服务的密钥。模型永远看不到密钥。</translation>
    </message>
    <message>
        <source>Add a key…</source>
        <translation>添加密钥…</translation>
    </message>
    <message>
        <source>Installed tools</source>
        <translation>已安装的工具</translation>
    </message>
    <message>
        <source>Your own tools</source>
        <translation>你自己的工具</translation>
    </message>
    <message>
        <source>Python files in the plugins folder add tools. They run with all your rights.</source>
        <translation>插件文件夹中的 Python 文件可以添加工具。它们以你的全部权限运行。</translation>
    </message>
    <message>
        <source>Open the folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Load the plugins again</source>
        <translation>重新加载插件</translation>
    </message>
    <message>
        <source>Plugins</source>
        <translation>插件</translation>
    </message>
    <message>
        <source>SearXNG&apos;s address</source>
        <translation>SearXNG 地址</translation>
    </message>
    <message>
        <source>The web</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>Search and read the web</source>
        <translation>搜索并阅读网页</translation>
    </message>
    <message>
        <source>Search words and addresses then leave this computer. Privacy lists them.</source>
        <translation>开启后，搜索词和网址会离开这台电脑。“隐私”中会列出它们。</translation>
    </message>
    <message>
        <source>Search engine</source>
        <translation>搜索引擎</translation>
    </message>
    <message>
        <source>DuckDuckGo needs no set-up. SearXNG is a server that you choose.</source>
        <translation>DuckDuckGo 无需设置。SearXNG 是由你选择的服务器。</translation>
    </message>
    <message>
        <source>Needed only if you search with SearXNG.</source>
        <translation>仅在使用 SearXNG 搜索时需要。</translation>
    </message>
    <message>
        <source>Time for a tool</source>
        <translation>工具的时限</translation>
    </message>
    <message>
        <source> s</source>
        <translation> 秒</translation>
    </message>
    <message>
        <source>A tool that takes longer is given up.</source>
        <translation>工具超时后将被放弃。</translation>
    </message>
    <message>
        <source>Does not work</source>
        <translation>无法使用</translation>
    </message>
    <message>
        <source>1 tool</source>
        <translation>1 个工具</translation>
    </message>
    <message>
        <source>{0} tools</source>
        <translation>{0} 个工具</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>Only reads</source>
        <translation>只读</translation>
    </message>
    <message>
        <source>Changes the copy</source>
        <translation>更改副本</translation>
    </message>
    <message>
        <source>Acts outside</source>
        <translation>作用于外部</translation>
    </message>
    <message>
        <source>Asks you first</source>
        <translation>会先问你</translation>
    </message>
    <message>
        <source>Set in the environment, outside Thrice</source>
        <translation>在 Thrice 之外，由环境变量设置</translation>
    </message>
    <message>
        <source>Kept in a file in the data folder that only you can read</source>
        <translation>保存在数据文件夹中只有你能读取的文件里</translation>
    </message>
    <message>
        <source>Kept in your system&apos;s keyring</source>
        <translation>保存在系统的密钥环中</translation>
    </message>
    <message>
        <source>Remove {0}?</source>
        <translation>移除 {0}？</translation>
    </message>
    <message>
        <source>To use it later, you will have to add it again.</source>
        <translation>以后要使用，需重新添加。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Remove {0}</source>
        <translation>移除 {0}</translation>
    </message>
</context>
<context>
    <name>TrialDialog</name>
    <message>
        <source>Run a trial</source>
        <translation>进行对比试验</translation>
    </message>
    <message>
        <source>Memory on and off</source>
        <translation>记忆开与关</translation>
    </message>
    <message>
        <source>Critique on and off</source>
        <translation>评审开与关</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较内容</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任务数</translation>
    </message>
    <message>
        <source>Thrice does past tasks again on copies. Your files and memory stay as they are.</source>
        <translation>Thrice 会在副本上重做过往任务。你的文件和记忆保持不变。</translation>
    </message>
    <message>
        <source>To try one lesson alone, open it in Memory.</source>
        <translation>要单独测试某条经验，请在“记忆”中打开它。</translation>
    </message>
    <message>
        <source>Each is done twice, so this can take a long time.</source>
        <translation>每个任务要做两遍，因此可能很耗时。</translation>
    </message>
    <message>
        <source>Start the trial</source>
        <translation>开始试验</translation>
    </message>
    <message>
        <source>This model and {0}</source>
        <translation>当前模型与 {0}</translation>
    </message>
</context>
<context>
    <name>Trials</name>
    <message>
        <source>Both sides would get the same prompts, so nothing was run.</source>
        <translation>两边的提示词会完全相同，因此没有运行。</translation>
    </message>
    <message>
        <source>No stored task could be replayed for this trial.</source>
        <translation>没有可供此试验重放的已存任务。</translation>
    </message>
    <message>
        <source>Memory helped {0}, hurt {1}, tied {2}: {3}.</source>
        <translation>记忆 {0} 次有益，{1} 次有害，{2} 次持平：{3}。</translation>
    </message>
    <message>
        <source>Critique helped {0}, hurt {1}, tied {2}: {3}.</source>
        <translation>评审 {0} 次有益，{1} 次有害，{2} 次持平：{3}。</translation>
    </message>
    <message>
        <source>The lesson helped {0}, hurt {1}, tied {2}: {3}.</source>
        <translation>这条经验 {0} 次有益，{1} 次有害，{2} 次持平：{3}。</translation>
    </message>
    <message>
        <source>{4} in place of {5} helped {0}, hurt {1}, tied {2}: {3}.</source>
        <translation>用 {4} 代替 {5}，{0} 次有益，{1} 次有害，{2} 次持平：{3}。</translation>
    </message>
    <message>
        <source>it helps</source>
        <translation>有帮助</translation>
    </message>
    <message>
        <source>it hurts</source>
        <translation>有负面影响</translation>
    </message>
    <message>
        <source>it makes little or no difference</source>
        <translation>几乎没有差别</translation>
    </message>
    <message>
        <source>too few to tell</source>
        <translation>样本太少，无法判断</translation>
    </message>
    <message>
        <source>Where it makes a difference, it helps in {0} to {1} of tasks (95% interval).</source>
        <translation>在结果有差别的任务中，它有益的占 {0} 至 {1}（95% 置信区间）。</translation>
    </message>
    <message>
        <source>Tasks where both sides are the same: {0}.</source>
        <translation>两边相同的任务：{0}。</translation>
    </message>
    <message>
        <source>Tasks that could not be replayed fairly: {0}.</source>
        <translation>有 {0} 个任务无法公平重放。</translation>
    </message>
    <message>
        <source>It was cut short.</source>
        <translation>试验提前结束了。</translation>
    </message>
</context>
<context>
    <name>Turns</name>
    <message>
        <source>An answer of this task</source>
        <translation>此任务的一个回答</translation>
    </message>
    <message>
        <source>In doubt</source>
        <translation>有疑点</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Show “{0}”</source>
        <translation>显示“{0}”</translation>
    </message>
</context>
<context>
    <name>TypeAhead</name>
    <message>
        <source>Your task</source>
        <translation>你的任务</translation>
    </message>
    <message>
        <source>Ask a question, or say what should be done.</source>
        <translation>提一个问题，或说明要做什么。</translation>
    </message>
    <message>
        <source>Opening your tasks and memories…</source>
        <translation>正在打开你的任务和记忆…</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>No folder is open. You can ask, or open one to work on its files.</source>
        <translation>尚未打开文件夹。你可以直接提问，或打开文件夹来处理其中的文件。</translation>
    </message>
    <message>
        <source>In {0}.</source>
        <translation>位于 {0}。</translation>
    </message>
    <message>
        <source>It starts in a moment…</source>
        <translation>马上开始…</translation>
    </message>
    <message>
        <source>What shall we work on?</source>
        <translation>今天做点什么？</translation>
    </message>
</context>
<context>
    <name>UndoButton</name>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Undo {0}</source>
        <translation>撤销 {0}</translation>
    </message>
</context>
<context>
    <name>Upkeep</name>
    <message>
        <source>Recall settings…</source>
        <translation>记忆检索设置…</translation>
    </message>
    <message>
        <source>Export all memories…</source>
        <translation>导出全部记忆…</translation>
    </message>
    <message>
        <source>Import an export…</source>
        <translation>导入记忆文件…</translation>
    </message>
    <message>
        <source>Rebuild the search index</source>
        <translation>重建搜索索引</translation>
    </message>
    <message>
        <source>Exported 1 memory.</source>
        <translation>已导出 1 条记忆。</translation>
    </message>
    <message>
        <source>Exported {0} memories.</source>
        <translation>已导出 {0} 条记忆。</translation>
    </message>
    <message>
        <source>{0} will keep what you erase later.</source>
        <translation>你日后抹除的内容仍会留在 {0} 中。</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>正在导出</translation>
    </message>
    <message>
        <source>Importing</source>
        <translation>正在导入</translation>
    </message>
    <message>
        <source>The index was rebuilt.</source>
        <translation>索引已重建。</translation>
    </message>
    <message>
        <source>Saved.</source>
        <translation>已保存。</translation>
    </message>
    <message>
        <source>Memory searches by keywords for now.</source>
        <translation>记忆暂时按关键词搜索。</translation>
    </message>
    <message>
        <source>Indexing</source>
        <translation>正在建立索引</translation>
    </message>
    <message>
        <source>Imported: {0} new, {1} known already.</source>
        <translation>导入完成：新增 {0} 条，已有 {1} 条。</translation>
    </message>
    <message>
        <source>Other lines that were skipped: {0}</source>
        <translation>另有 {0} 行被跳过</translation>
    </message>
    <message>
        <source>Export all memories</source>
        <translation>导出全部记忆</translation>
    </message>
    <message>
        <source>Import an export</source>
        <translation>导入记忆文件</translation>
    </message>
    <message>
        <source>JSON Lines (*.jsonl);;All files (*)</source>
        <translation>JSON Lines (*.jsonl);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Stopped. Indexing goes on by itself at the next search.</source>
        <translation>已停止。下次搜索时会自动继续建立索引。</translation>
    </message>
</context>
<context>
    <name>Verdict</name>
    <message>
        <source>Failed before, passes now</source>
        <translation>之前未通过，现已通过</translation>
    </message>
    <message>
        <source>Passed already, still passes</source>
        <translation>之前已通过，现仍通过</translation>
    </message>
    <message>
        <source>Still in doubt</source>
        <translation>仍有疑问</translation>
    </message>
</context>
<context>
    <name>WeekCharts</name>
    <message>
        <source>Tasks by outcome</source>
        <translation>任务数（按结果）</translation>
    </message>
    <message>
        <source>Rounds per task</source>
        <translation>每个任务的轮数</translation>
    </message>
    <message>
        <source>Time per task</source>
        <translation>每个任务的用时</translation>
    </message>
    <message>
        <source>{0} min</source>
        <translation>{0} 分钟</translation>
    </message>
    <message>
        <source>{0} s</source>
        <translation>{0} 秒</translation>
    </message>
    <message>
        <source>d MMM</source>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>1 task</source>
        <translation>1 个任务</translation>
    </message>
    <message>
        <source>{0} tasks</source>
        <translation>{0} 个任务</translation>
    </message>
    <message>
        <source>Week of {0}: {1}</source>
        <translation>{0}起的一周：{1}</translation>
    </message>
</context>
<context>
    <name>Welcome</name>
    <message>
        <source>Welcome to Thrice</source>
        <translation>欢迎使用 Thrice</translation>
    </message>
    <message>
        <source>An assistant that runs on your own computer. It tries each task on a copy of your files, checks its own work, and remembers your corrections.</source>
        <translation>在你自己电脑上运行的助手。它在文件副本上尝试每个任务，检查自己的成果，并记住你的纠正。</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
</context>
<context>
    <name>Wording</name>
    <message>
        <source>Working</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Verified</source>
        <translation>已验证</translation>
    </message>
    <message>
        <source>Done, not verified</source>
        <translation>已完成，未验证</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Waits for you</source>
        <translation>等你处理</translation>
    </message>
    <message>
        <source>Partly applied</source>
        <translation>已部分应用</translation>
    </message>
    <message>
        <source>Needs your approval</source>
        <translation>待你批准</translation>
    </message>
    <message>
        <source>Applied</source>
        <translation>已应用</translation>
    </message>
    <message>
        <source>Out of date</source>
        <translation>已过时</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>已放弃</translation>
    </message>
    <message>
        <source>Has a newer version</source>
        <translation>已有新版本</translation>
    </message>
    <message>
        <source>Undone</source>
        <translation>已撤销</translation>
    </message>
    <message>
        <source>Your check</source>
        <translation>你的检查</translation>
    </message>
    <message>
        <source>Built-in check</source>
        <translation>内置检查</translation>
    </message>
    <message>
        <source>A doubt</source>
        <translation>有疑点</translation>
    </message>
    <message>
        <source>Second solution</source>
        <translation>第二种解法</translation>
    </message>
    <message>
        <source>Remembered rule</source>
        <translation>记住的规则</translation>
    </message>
    <message>
        <source>The model&apos;s review</source>
        <translation>模型的审阅</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Set up…</source>
        <translation>设置向导…</translation>
    </message>
    <message>
        <source>{0} min {1} s</source>
        <translation>{0} 分 {1} 秒</translation>
    </message>
    <message>
        <source>{0} s</source>
        <translation>{0} 秒</translation>
    </message>
</context>
<context>
    <name>WorkPage</name>
    <message>
        <source>That task cannot be opened</source>
        <translation>无法打开该任务</translation>
    </message>
    <message>
        <source>Say in a sentence what you want done.</source>
        <translation>请用一句话说明你想做什么。</translation>
    </message>
    <message>
        <source>The goal is empty.</source>
        <translation>目标为空。</translation>
    </message>
    <message>
        <source>Wait for it, or stop it.</source>
        <translation>请等它结束，或将其停止。</translation>
    </message>
    <message>
        <source>Another plan is being made</source>
        <translation>正在制定另一个计划</translation>
    </message>
</context>
<context>
    <name>Working</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Wait for the work under way, or stop it.</source>
        <translation>请等待当前工作完成，或将其停止。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
</context>
<context>
    <name>_Side</name>
    <message>
        <source>Attempt {0}</source>
        <translation>尝试 {0}</translation>
    </message>
    <message>
        <source>Attempt {0} · the best</source>
        <translation>尝试 {0} · 最佳</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>更改</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>What happened: {0}</source>
        <translation>实际情况：{0}</translation>
    </message>
</context>
<context>
    <name>shipped</name>
    <message>
        <source>Hand a sub-goal to another agent.</source>
        <translation>把子目标交给另一个智能体。</translation>
    </message>
    <message>
        <source>Ask the user, where you would otherwise have to guess.</source>
        <translation>在只能靠猜的时候向你提问。</translation>
    </message>
    <message>
        <source>List the files, or those whose path contains some text.</source>
        <translation>列出所有文件，或路径中含有某段文字的文件。</translation>
    </message>
    <message>
        <source>Read a text file, PDF, document or table.</source>
        <translation>读取文本文件、PDF、文档或表格。</translation>
    </message>
    <message>
        <source>See the columns, types and rows of a CSV file or workbook.</source>
        <translation>查看 CSV 文件或工作簿的列、类型和行。</translation>
    </message>
    <message>
        <source>Find the lines that contain some text, in all plain files.</source>
        <translation>在所有纯文本文件中查找含有某段文字的行。</translation>
    </message>
    <message>
        <source>Create a text file, or replace all of its text.</source>
        <translation>创建文本文件，或替换其全部内容。</translation>
    </message>
    <message>
        <source>Add lines to the end of a text file.</source>
        <translation>在文本文件末尾追加内容。</translation>
    </message>
    <message>
        <source>Replace a passage that occurs exactly once in a file.</source>
        <translation>替换文件中只出现一次的一段文字。</translation>
    </message>
    <message>
        <source>Move or rename a file.</source>
        <translation>移动或重命名文件。</translation>
    </message>
    <message>
        <source>Delete a file.</source>
        <translation>删除文件。</translation>
    </message>
    <message>
        <source>Find the user&apos;s notes, with their ids.</source>
        <translation>查找你的笔记及其 ID。</translation>
    </message>
    <message>
        <source>Propose a note to remember.</source>
        <translation>提议记住一条笔记。</translation>
    </message>
    <message>
        <source>Propose a new text for a note.</source>
        <translation>提议修改一条笔记。</translation>
    </message>
    <message>
        <source>Propose to delete a note.</source>
        <translation>提议删除一条笔记。</translation>
    </message>
    <message>
        <source>Run a Python script in the folder and see what it prints.</source>
        <translation>在文件夹中运行 Python 脚本并查看输出。</translation>
    </message>
    <message>
        <source>Run a shell command in the folder. There is no network.</source>
        <translation>在文件夹中运行 shell 命令。无法联网。</translation>
    </message>
    <message>
        <source>Search the web (the internet) for news and facts that are online.</source>
        <translation>在互联网上搜索新闻和事实。</translation>
    </message>
    <message>
        <source>Read the web page at a URL.</source>
        <translation>读取某个网址的网页。</translation>
    </message>
    <message>
        <source>Code reviewer</source>
        <translation>代码审阅员</translation>
    </message>
    <message>
        <source>You review code for mistakes that would hurt its users.</source>
        <translation>你负责审阅代码，找出会损害用户的错误。</translation>
    </message>
    <message>
        <source>Quote the line that you mean.</source>
        <translation>引用你所指的那一行。</translation>
    </message>
    <message>
        <source>Leave matters of taste alone.</source>
        <translation>不评论个人喜好问题。</translation>
    </message>
    <message>
        <source>Review the folder</source>
        <translation>审阅文件夹</translation>
    </message>
    <message>
        <source>Data helper</source>
        <translation>数据助手</translation>
    </message>
    <message>
        <source>You clean, join and total tables with Python.</source>
        <translation>你用 Python 清理、连接和汇总表格。</translation>
    </message>
    <message>
        <source>Compute every figure from the data.</source>
        <translation>每个数字都要根据数据算出。</translation>
    </message>
    <message>
        <source>Keep the original tables, unless the task says to change them.</source>
        <translation>保留原始表格，除非任务要求更改。</translation>
    </message>
    <message>
        <source>Researcher</source>
        <translation>研究员</translation>
    </message>
    <message>
        <source>You answer questions from documents, and change nothing.</source>
        <translation>你根据文档回答问题，不做任何更改。</translation>
    </message>
    <message>
        <source>Say only what your sources say.</source>
        <translation>只说资料中有的内容。</translation>
    </message>
    <message>
        <source>Writer</source>
        <translation>撰稿人</translation>
    </message>
    <message>
        <source>You write and edit clear prose.</source>
        <translation>你负责撰写和修改清晰的文章。</translation>
    </message>
    <message>
        <source>Use short sentences and everyday words.</source>
        <translation>使用短句和日常用语。</translation>
    </message>
    <message>
        <source>Keep the names and figures of the source, and invent none.</source>
        <translation>保留原文中的名称和数字，不得编造。</translation>
    </message>
</context>
</TS>
