<topology version="2.0">
<object type="Machine" cpuset="0x1" nodeset="0x1" complete_cpuset="0x1" complete_nodeset="0x1">
<object type="NUMANode" os_index="0" local_memory="1073741824" cpuset="0x1" nodeset="0x1" complete_cpuset="0x1" complete_nodeset="0x1"/>
<object type="PU" os_index="0" cpuset="0x1" nodeset="0x1" complete_cpuset="0x1" complete_nodeset="0x1"/>
<object type="Bridge" bridge_type="2-1" depth="0">
<object type="PCIDev" pci_busid="0000:02:00.0" pci_type="0380 [1002:7408] [0000:0000] 00">
<object type="OSDev" name="rsmi0" osdev_type="1"/>
</object>
<object type="PCIDev" pci_busid="0000:03:00.0" pci_type="0207 [15b3:101b] [0000:0000] 00">
<object type="OSDev" name="mlx5_0" osdev_type="99"><info name="Port1State" value="4"/></object>
</object>
</object>
</object>
</topology>
